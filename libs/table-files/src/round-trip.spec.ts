import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { toCsv, toFoundryJson } from './index.js';
import { tableOf } from './testing/read.js';

const AWKWARD = [
  ...'=+-@\'",;|\t\n <>&[]{}é1',
  '[[/r 1d4]]',
  '@UUID[a]{b}',
  '&Ref[a]',
  '<br>',
  '&amp;',
  '2. Fog',
  '\n|-|-|\n',
  '5-Jan',
];
const end = fc.option(fc.integer({ min: -20, max: 120 }), { nil: null });
const text = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 8 }).map((parts) => parts.join('').trim());
const tables = fc.record({
  name: fc.constant('Mishaps'),
  die: fc.constantFrom('d100', '2d6', 'd66', '3d6-2', 'd20+5'),
  rows: fc.array(fc.record({ min: end, max: end, text }), { minLength: 1, maxLength: 6 }),
});
const holds = (check: (table: any) => void) =>
  fc.assert(fc.property(tables, check), { seed: 8, numRuns: 500 });

describe('an exported table', () => {
  it('reads back from Foundry JSON', () => {
    holds((table) => expect(tableOf(toFoundryJson(table), 'a.json')).toMatchObject(table));
  });

  it.each(['Mishaps.csv', 'Mishaps'])('reads back from CSV named %s', (name) => {
    holds((table) => expect(tableOf(toCsv(table), name)).toMatchObject(table));
  });

  it('has no cell that a spreadsheet would run, whatever its separator', () => {
    holds((table) => {
      for (const [min, max, words] of parse(toCsv(table), { bom: true, from: 2 })) {
        expect(`${min} ${max}`).toMatch(/^(-?\d+|any) (-?\d+|any)$/);
        expect(words).not.toMatch(/(^|[;\t\n])[=+\-@]/);
      }
    });
  });

  it('gives Foundry escaped words in the old field and the new, and closed ranges', () => {
    const rows = [{ min: 60, max: null, text: '<b>A & B</b>\nC' }];
    const html = '&lt;b&gt;A &amp; B&lt;/b&gt;<br>C';
    expect(JSON.parse(toFoundryJson({ name: 'Fog', die: 'd66', rows }))).toMatchObject({
      formula: '1d6*10+1d6',
      results: [{ type: 0, text: html, description: html, range: [60, 66], weight: 7 }],
    });
  });
});
