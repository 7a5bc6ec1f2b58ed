import { expect, it } from '@jest/globals';
import { amendedDice } from './amended-dice.js';

const rolled = [
  { purpose: 'backlash', sides: 100, face: 47, typed: true },
  { purpose: 'backlash', sides: 100, face: 60, typed: true },
  { purpose: 'duration', sides: 10, face: 3 },
] as const;
const amend = (backlash: string) => amendedDice({ backlash: [47, 60] }, rolled, { backlash, duration: '3' });

it('sees no change in other spacing', () => {
  expect(amend(' 47 60 ')).toBeUndefined();
});

it('does not pass off the server’s rolls as typed', () => {
  expect(amend('74,60')).toEqual({ backlash: [74, 60] });
});

it('drops a purpose that was emptied, and refuses words', () => {
  expect(amend('')).toEqual({});
  expect(() => amend('47 and 60')).toThrow('whole numbers');
});
