import { describe, expect, it } from '@jest/globals';
import { MAX_ROW_CHARACTERS, MAX_TABLE_FILE_BYTES, MAX_TABLE_ROWS } from '@spellstream/protocol';
import { refusalOf, tableOf } from './testing/read.js';

const list = (ranges: (string | number)[]) => ranges.map((range) => `${range}. Fog`).join('\n');
const upTo = (n: number) => Array.from({ length: n }, (_, i) => i + 1);

describe('the die of a table that names none', () => {
  it.each([
    ['d7', upTo(7)],
    ['2d6', ['2', '3-11', '12']],
    ['3d6', ['3 or less', '4-17', '18+']],
    ['d66', upTo(6).flatMap((tens) => upTo(6).map((units) => tens * 10 + units))],
    ['d66', ['11-26', '31-66']],
    ['d100-1', ['00-49', '50-99']],
    ['d20', ['0 or less', '1-23', '24+']],
  ])('is %s when the rows fit it', (die, ranges) => {
    expect(tableOf(list(ranges))).toMatchObject({ die, problems: [] });
    expect(tableOf(list(ranges)).notes[0]).toContain(`${die} was chosen`);
  });
});

describe('a file', () => {
  it('lends its name to a table with no title', () => {
    expect(tableOf(list([1, 2]), 'C:\\tables\\Fog v1.2.txt').name).toBe('Fog v1.2');
  });

  it('is read up to each limit and refused past it', () => {
    expect(tableOf(list(upTo(MAX_TABLE_ROWS))).rows).toHaveLength(1000);
    expect(refusalOf(list(upTo(MAX_TABLE_ROWS + 1)))).toMatch(/^Line 1001: .* 1,000 rows/);
    expect(tableOf(`1. ${'a'.repeat(MAX_ROW_CHARACTERS)}`).rows[0]?.text).toHaveLength(2000);
    expect(refusalOf(`1. ${'a'.repeat(MAX_ROW_CHARACTERS + 1)}`)).toMatch(/^Line 1: .* limit is 2,000/);
    expect(refusalOf(`1. Fog: ${'a'.repeat(MAX_ROW_CHARACTERS + 1)}`)).toContain('limit is 2,000');
    expect(refusalOf(`1. ${'t'.repeat(101)}: ${'a'.repeat(MAX_ROW_CHARACTERS)}`)).toContain('limit is 2,000');
    expect(tableOf(list([1, 2]).padEnd(MAX_TABLE_FILE_BYTES)).rows).toHaveLength(2);
    expect(refusalOf(list([1, 2]).padEnd(MAX_TABLE_FILE_BYTES + 1))).toContain('1 MB');
  });

  it.each([
    ['a.txt', `1. Fog${'\n'.repeat(20_000)}2. Rain`],
    ['a.csv', '1,Fog\n'.repeat(20_001)],
    ['quoted.txt', `1. Fog, "thick${'\n'.repeat(20_000)}"\n2. Rain`],
    ['quoted.csv', `1,Fog\n2,Rain;"${'\n3,Snow'.repeat(20_000)}"`],
  ])('such as %s is refused past 20,000 lines', (name, content) => {
    expect(refusalOf(content, name)).toContain('20,000 lines');
  });

  it.each(['latin1', 'utf16le'] as const)('saved as %s is refused with advice', (encoding) => {
    expect(refusalOf(Buffer.from('1,Café\n2,Fog', encoding))).toContain('save it as "CSV UTF-8"');
  });

  it.each([
    [' \n', 'a.csv', /empty/],
    ['Just a sentence.', 'a.txt', /No roll table/],
    ['name: Fog\nresults: []', 'a.yml', /\.yml files cannot be read/],
  ])('holding %j is refused', (content, name, message) => {
    expect(refusalOf(content, name)).toMatch(message);
  });
});
