import { expect, it } from '@jest/globals';
import { drawLots } from './lots.js';

it('throws away the one number that would favour the first of three', () => {
  const numbers = [2 ** 32 - 1, 2 ** 32 - 2];
  expect(drawLots(['a', 'b', 'c'], () => numbers.shift()!)).toBe('c');
});

it('draws nobody from nobody', () => {
  expect(drawLots([])).toBeUndefined();
});
