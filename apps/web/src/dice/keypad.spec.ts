import { describe, expect, it } from '@jest/globals';
import { BACK, EMPTY, NEXT, keysFor, tap, type } from './keypad.js';

const tapped = (sides: number, ...keys: string[]) =>
  keys.reduce((pad, key) => tap(sides, pad, key), EMPTY).faces;
const typed = (sides: number, keys: Iterable<string>) =>
  [...keys].reduce((pad, key) => type(sides, pad, key), EMPTY).faces;

describe('percentile dice', () => {
  it.each([
    ['00', '1', 1],
    ['00', '0', 100],
    ['90', '0', 90],
    ['10', '0', 10],
    ['60', '8', 68],
  ])('%s with %s is %i', (tens, units, face) => {
    expect(tapped(100, tens, units)).toEqual([face]);
    expect(typed(100, tens[0] + units)).toEqual([face]);
  });

  it('reach each of 1 to 100 in exactly one way', () => {
    const faces = keysFor(100, EMPTY).flatMap((tens) =>
      keysFor(100, tap(100, EMPTY, tens)).flatMap((units) => tapped(100, tens, units)),
    );
    expect(faces.sort((a, b) => a - b)).toEqual(Array.from({ length: 100 }, (_, i) => i + 1));
  });
});

describe('other dice', () => {
  it('have a key for each face', () => {
    expect(tapped(20, ...keysFor(20, EMPTY))).toEqual(Array.from({ length: 20 }, (_, i) => i + 1));
  });

  it('read a lone d10’s 0 as 10', () => {
    expect(typed(10, '0')).toEqual([10]);
    expect(typed(10, '10')).toEqual([10]);
  });

  it('wait for a second digit only where one could follow', () => {
    expect(typed(20, ['7', '1', '2', '2', NEXT])).toEqual([7, 12, 2]);
  });

  it('ignore a face that the die lacks', () => {
    expect(typed(6, '7064')).toEqual([6, 4]);
    expect(typed(20, '25')).toEqual([]);
  });

  it('erase the die in hand, then the one before', () => {
    expect(typed(100, ['4', '7', '6', BACK, '5', '0'])).toEqual([47, 50]);
    expect(typed(100, ['4', '7', '6', BACK, BACK])).toEqual([]);
  });
});
