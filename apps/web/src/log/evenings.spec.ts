import { expect, it } from '@jest/globals';
import { eveningsOf } from './evenings.js';

it('keeps play past midnight in one evening, dated by its start', () => {
  const times = ['01-12T19:00', '01-06T01:30', '01-05T23:00', '01-05T19:00'].map((time) =>
    Date.parse(`2024-${time}Z`),
  );
  const evenings = eveningsOf(times.map((at) => ({ at })));
  expect(evenings.map(({ began, entries }) => [began, entries.length])).toEqual([
    [times[0], 1],
    [times[3], 3],
  ]);
});
