import { expect, it } from '@jest/globals';
import { DAY, HOUR } from '@spellstream/protocol';
import { readClock, timeLeft } from './clock.js';

it('reads the clock from dawn, down to a single round', () => {
  expect(readClock(0)).toEqual({ day: 'Day 1', time: 'dawn' });
  expect(readClock(2 * DAY + HOUR + 6)).toEqual({ day: 'Day 3', time: '1 h 6 s past dawn' });
});

it('tells a secret end from no end', () => {
  const left = (endsAt?: number | null) => timeLeft({ kind: 'k', title: 'K', endsAt }, HOUR);
  expect([left(3 * HOUR), left(null), left()]).toEqual(['2 hours left', 'until ended', 'who knows how long']);
});

it('shortens a time left that takes two units', () => {
  const left = (endsAt: number) => timeLeft({ kind: 'k', title: 'K', endsAt }, 6);
  expect([HOUR, 4 * HOUR, 2 * DAY, 18].map(left)).toEqual([
    '59 min 54 s left',
    '3 h 59 min left',
    '1 day 23 h left',
    '2 rounds left',
  ]);
});
