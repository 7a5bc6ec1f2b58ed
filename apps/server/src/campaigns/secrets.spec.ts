import { expect, test } from '@jest/globals';
import { secretsOf } from './secrets.js';

const rolls = (count: number, roll: (index: number) => number) =>
  Array.from({ length: count }, (_, i) => roll(i));

test('a die’s faces depend on the secret, the action and the purpose, and on nothing else', () => {
  const series = (secret: string, action: string, purpose: string) =>
    rolls(12, (index) => secretsOf(secret).face(action, purpose, index, 100)).join();
  expect(series('s', 'a', 'bc')).toBe(series('s', 'a', 'bc'));
  const others = [
    series('s', 'a', 'bc'),
    series('t', 'a', 'bc'),
    series('s', 'ab', 'c'),
    series('s', 'a', 'd'),
  ];
  expect(new Set(others).size).toBe(4);
});

test('every face of a d20 comes up about as often', () => {
  const faces = rolls(20_000, (index) => secretsOf('s').face('a', 'check', index, 20));
  const counts = rolls(20, (face) => faces.filter((rolled) => rolled === face + 1).length);
  expect(counts.reduce((sum, count) => sum + count)).toBe(20_000);
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(130);
});

test('there is no modulo bias, even on a die where it would double the lowest third', () => {
  const sides = 3 * 2 ** 30;
  const low = rolls(6000, (index) => secretsOf('s').face('a', 'p', index, sides)).filter(
    (face) => face <= 2 ** 30,
  );
  expect(low.length / 6000).toBeCloseTo(1 / 3, 1);
});
