import { expect, it } from '@jest/globals';
import { layOut } from './chart-lines.js';

const tracks = {
  heat: { label: 'Heat', gauge: { style: 'bar', against: { track: 'most' } } },
  most: { label: 'Most', show: 'never' },
  still: { label: 'Still' },
} as const;
const point = (step: number, heat: number, backlash?: string[]) => ({
  action: 'a',
  clock: 0,
  step,
  tracks: { heat, most: 50, still: 0 },
  backlash,
});

it('draws a gauge with its limit, and marks each backlash on it', () => {
  const { lines, marks, high } = layOut(
    { steps: 5, points: [point(1, 0), point(3, 100, ['Burned'])] },
    { tracks },
  );
  expect(lines.map(({ track, isLimit }) => [track, isLimit])).toEqual([
    ['heat', false],
    ['most', true],
  ]);
  expect([marks, high]).toEqual([[{ x: 0.5, y: 1, text: 'Burned' }], 100]);
});

it('copes with a single point', () => {
  expect(layOut({ steps: 1, points: [point(1, 0)] }, { tracks }).lines[0]?.points).toEqual([{ x: 0, y: 0 }]);
});
