import { expect, it } from '@jest/globals';
import { magnitudeCallouts, repetitionCallouts } from './callouts.js';

const curve = (...points: [success: number, backlash: number, death: number][]) =>
  magnitudeCallouts(
    points.map(([success, backlash, death], i) => ({ magnitude: i + 1, success, backlash, death })),
    'cost',
  ).map(({ text }) => text);

it('reads the turning points off a curve', () => {
  expect(curve([1, 0, 0], [0.9, 0.1, 0.05], [0.7, 0.3, 0.1 + 0.2], [0.5, 0.5, 0.5], [0.5, 0.5, 0.5])).toEqual(
    [
      'Up to cost 1 it does no harm.',
      'It can kill from cost 2.',
      'From cost 3 every failure is fatal.',
      'Even odds of success at cost 4, and up to 5.',
    ],
  );
});

it('says “from” only of what holds to the end', () => {
  expect(curve([0.4, 0.6, 0.6], [0.6, 0.4, 0.1])).toEqual(['It can kill from cost 1.']);
  expect(curve([0.6, 0.4, 0], [0.4, 0.6, 0])).toEqual(['From cost 2 it fails more often than it works.']);
});

it('claims nothing of a simulation that its error could overturn', () => {
  const points = [
    { casts: 1, unharmed: 0.49, dead: 0 },
    { casts: 2, unharmed: 0.2, dead: 0.51 },
  ];
  expect(repetitionCallouts({ points }).map(({ at }) => at)).toEqual([1, 2, 2]);
  expect(repetitionCallouts({ points, simulated: { runs: 4000, seed: 1, error: 0.0155 } })).toEqual([
    { at: 2, text: 'After 2 casts, harm is more likely than not.' },
    { at: 2, text: 'After 2 casts: about 20% unharmed, about 51% dead.' },
  ]);
});
