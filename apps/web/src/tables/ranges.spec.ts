import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { insertRow, moveRow, readRange, removeRow, sortByRange, spreadEvenly } from './ranges.js';
import { review } from './review.js';

/** "a:1-3 b:4-" is row a from 1 to 3, and row b from 4 up. */
const table = (die: string, written: string, replaces?: string) => ({
  die,
  replaces,
  rows: written.split(' ').map((row) => {
    const [key, min, max = min] = row.split(/[:-]/);
    return { key, min, max };
  }),
});
const told = ({ die, rows }: any) =>
  `${die} ${rows.map(({ key, min, max }: any) => `${key}:${min === max ? min : `${min}-${max}`}`).join(' ')}`;
const fresh = { key: 'n', min: '', max: '' };

describe('moving a row', () => {
  it.each([
    ['keeps each row’s width', table('d10', 'a:1 b:2-4 c:5-10'), 2, 0, 'd10 c:1-6 a:7 b:8-10'],
    ['leaves open ends at the ends', table('d10', 'a:-1 b:2-7 c:8-'), 0, 2, 'd10 b:-6 c:7-9 a:10-'],
    ['counts a d66 in faces', table('d66', 'a:11-12 b:13-21 c:22-66'), 0, 1, 'd66 b:11-15 a:16-21 c:22-66'],
    ['does not guess at a backwards range', table('d6', 'a:1-2 b:6-3'), 1, 0, 'd6 b:6-3 a:1-2'],
    ['renumbers beside a fault', table('d8', 'a:1 b:2-3 c:8-4'), 0, 1, 'd8 b:1-2 a:3 c:8-4'],
  ])('%s', (_, before, from, to, after) => expect(told(moveRow(before, from, to))).toBe(after));
});

describe('adding a row', () => {
  it.each([
    ['grows a list’s die', table('d2', 'a:1 b:2'), 0, 'd3 a:1 n:2 b:3'],
    ['keeps a replacement’s die', table('d2', 'a:1 b:2', 'x/y'), 1, 'd2 a:1 b:2 n:3'],
    ['takes a face from the nearest wide row', table('d6', 'a:1 b:2 c:3-6'), 0, 'd6 a:1 n:2 b:3 c:4-6'],
    ['uses a free face first', table('d6', 'a:1-4'), 0, 'd6 a:1-4 n:5'],
    ['fills a gap', table('d6', 'a:1-2 b:4-6'), 0, 'd6 a:1-2 n:3 b:4-6'],
  ])('%s', (_, before, above, after) => expect(told(insertRow(before, above, fresh))).toBe(after));
});

describe('removing a row', () => {
  it.each([
    ['shrinks a list’s die', table('d3', 'a:1 b:2 c:3'), 0, 'd2 b:1 c:2'],
    ['gives its faces to the row above', table('d6', 'a:1 b:2-4 c:5-6'), 1, 'd6 a:1-4 c:5-6'],
    ['or below, with the open end', table('d6', 'a:-1 b:2-6'), 0, 'd6 b:-6'],
    ['leaves the others alone in an overlap', table('d6', 'a:1-6 b:3'), 1, 'd6 a:1-6'],
  ])('%s', (_, before, index, after) => expect(told(removeRow(before, index))).toBe(after));
});

it('sorts by range, and shares a die out only if it goes round', () => {
  expect(told(sortByRange(table('d20', 'a:10-20 b:2-9 c:-1')))).toBe('d20 c:-1 b:2-9 a:10-20');
  expect(told(spreadEvenly(table('d10', 'a:1 b:1 c:1')))).toBe('d10 a:1-3 b:4-7 c:8-10');
  expect(spreadEvenly(table('d2', 'a:1 b:1 c:1'))).toBeUndefined();
});

it('never brings a gap or an overlap into a sound table', () => {
  const starts = [
    table('d10', 'a:-1 b:2-7 c:8-'),
    table('d3', 'a:1 b:2 c:3'),
    table('d66', 'a:11-26 b:31-66'),
    table('2d6-5', 'a:-0 b:1-7'),
  ];
  const steps = fc.array(fc.tuple(fc.nat(2), fc.nat(), fc.nat()), { maxLength: 30 });
  const property = fc.property(fc.constantFrom(...starts), steps, (start, edits) => {
    let now: any = start;
    for (const [kind, i, j] of edits) {
      const count = now.rows.length;
      if (kind === 0) now = moveRow(now, i % count, j % count);
      else if (kind === 1 && count > 1) now = removeRow(now, i % count);
      else now = insertRow(now, i % count, fresh);
      expect(review(now.die, now.rows.map(readRange)).findings).toEqual([]);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
