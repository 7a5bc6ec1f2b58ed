import { describe, expect, it } from '@jest/globals';
import { MISHAPS, rowsOf, tablesOf } from '../testing/read.js';

const RULEBOOK = `# Hedge magic

1. Pay for herbs.
2. Roll.

| Price | Bonus |
|---|---|
| 5sp | +1 |

## Brewing
Roll 1d20 + your bonus.

| Roll | Outcome |
|:-:|:--|
| 0- | **Boom** <i>now</i> |
| 1-9 | Sludge \\| slime |
| 19-12 | Tea |
| 13+ | Potion |

## Smells (d2)
1. Tar
2. Mint
`;

describe('Markdown', () => {
  it.each(
    Object.entries({
      'outer pipes':
        '| d6 | Effect |\n|---|---|\n| 1–2 | Sparks |\n| **3** | Smoke, then frogs |\n| 4-6 | Silence |',
      'no outer pipes': 'd6|Effect\n:-:|-\n1-2|Sparks\n3|Smoke, then frogs\n4-6|Silence',
      'no header': '| 1-2 | Sparks |\n|---|---|\n| 3 | Smoke, then frogs |\n\n| 4-6 | Silence |',
      'halves side by side':
        '|d6|Effect|d6|Effect|\n|-|-|-|-|\n|1-2|Sparks|4-6|Silence|\n|3|Smoke, then frogs|||',
      'a quotation': '> |d6|Effect|\n> |-|-|\n> |1-2|Sparks|\n> |3|Smoke, then frogs|\n> |4-6|Silence|',
    }),
  )('reads a table with %s', (_, content) => {
    expect(rowsOf(content, 'a.md')).toEqual(MISHAPS);
  });

  it('puts the tables that are rolled on first, and leaves out a price list', () => {
    expect(tablesOf(RULEBOOK, 'a.md').map(({ name, die }) => [name, die])).toEqual([
      ['Brewing', 'd20'],
      ['Smells (d2)', 'd2'],
      ['Hedge magic', 'd2'],
    ]);
  });

  it('keeps markup as text, and a backwards range as it was written', () => {
    const [{ problems, notes }] = tablesOf(RULEBOOK, 'a.md');
    expect(rowsOf(RULEBOOK, 'a.md')).toEqual([
      [null, 0, '**Boom** <i>now</i>'],
      [1, 9, 'Sludge | slime'],
      [19, 12, 'Tea'],
      [13, null, 'Potion'],
    ]);
    expect(problems).toEqual([{ kind: 'gap', min: 10, max: 12 }]);
    expect(notes).toContainEqual(expect.stringMatching(/^Line 17: the range 19-12 runs backwards/));
    expect(notes).toContainEqual(expect.stringMatching(/^Lines 6 to 11: skipped/));
  });
});
