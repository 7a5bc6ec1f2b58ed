import { describe, expect, it } from '@jest/globals';
import { MISHAPS, notesOf, refusalOf, rowsOf, tableOf, tablesOf } from '../testing/read.js';

describe('pasted text', () => {
  it.each(
    Object.entries({
      'bare numbers': '01-02 Sparks\n03 Smoke, then frogs\n04–06 Silence',
      'full stops': '1. – 2. Sparks\n3. Smoke, then frogs\n4. – 6. Silence',
      'colons and words': '1 to 2: Sparks\n3: Smoke, then frogs\n4 to 6: Silence',
      brackets: '(1-2) Sparks\n(3) Smoke, then frogs\n[4-6] Silence',
      'dashes as separators': '1-2 - Sparks\n3 - Smoke, then frogs\n4-6 - Silence',
      'no spaces': '1-2.Sparks\n3)Smoke, then frogs\n4-6:Silence',
      'bullets and bold': '• 1-2 Sparks\n- **3.** Smoke, then frogs\n* **4-6**: Silence',
      'mangled dashes': '1?2 Sparks\n3 Smoke, then frogs\n4â€“6 Silence',
      'wrapped rows': '1-2 Sparks\n3 Smoke,\nthen frogs\n4-6 Silence',
      'ranges on their own lines': 'd6\nEffect\n1-2\nSparks\n\n3\n\nSmoke, then\nfrogs\n4-6\nSilence',
      'a title that starts with a number': '6 Mishaps\n1-2 Sparks\n3 Smoke, then frogs\n4-6 Silence',
      'a page break': 'd6 Effect\n1-2 Sparks\n3 Smoke, then frogs\n\n104\nd6 Effect\n4-6 Silence',
      'chat around it': 'Hi all, try this.\n\n1-2 Sparks\n3 Smoke, then frogs\n4-6 Silence\n\nEnjoy!',
    }),
  )('reads with %s', (_, content) => {
    expect(rowsOf(content)).toEqual(MISHAPS);
    expect(tableOf(content)).toMatchObject({ die: 'd6', problems: [] });
  });

  it.each([
    ['1 (or less).', '20+'],
    ['1 or lower:', '20 or more:'],
    ['1-', '20 and up'],
    ['≤1', '≥20'],
    ['<2', '>19'],
  ])('reads the open ends %s and %s', (low, high) => {
    expect(rowsOf(`${low} Low\n2-19 Middle\n${high} High`)).toEqual([
      [null, 1, 'Low'],
      [2, 19, 'Middle'],
      [20, null, 'High'],
    ]);
  });

  it('reads 00 as 100 and says so', () => {
    expect(rowsOf('01-96 Calm\n97–00 Storm')[1]).toEqual([97, 100, 'Storm']);
    expect(notesOf('01-96 Calm\n97–00 Storm')).toContain('Line 2: "97–00" was read as 97 to 100.');
  });

  it.each([
    ['1. You float\n10 feet up.\n2. Rain', 'You float 10 feet up.'],
    ['1. You float\n2 feet up.\n2. Rain', 'You float 2 feet up.'],
    ['1 You float\n10 feet up.\n2 Rain', 'You float 10 feet up.'],
    ['1 You burn for\n2d6 rounds.\n2 Rain', 'You burn for 2d6 rounds.'],
    ['1 Everyone near you makes a save against\n15.\n2 Rain', 'Everyone near you makes a save against 15.'],
    ['1\n3 wolves\n2\nRain', '3 wolves'],
    ['1 - 3 wolves\n2 - Rain', '3 wolves'],
    ['1- Wolves\n2- Rain', 'Wolves'],
    ['1 +1 sword\n2 Rain', '+1 sword'],
    ['1. Lose 1, 2, or 3 teeth\n2. Rain', 'Lose 1, 2, or 3 teeth'],
  ])('tells a number in the text from a row in %j', (content, text) => {
    expect(rowsOf(content)).toEqual([
      [1, 1, text],
      [2, 2, 'Rain'],
    ]);
  });

  it('keeps rows that overlap, leave gaps or are out of order', () => {
    expect(tableOf('d8\n1-3 tar\n3 mint\n8 ash\n4-5 rain').problems).toEqual([
      { kind: 'overlap', min: 3, max: 3 },
      { kind: 'gap', min: 6, max: 7 },
    ]);
  });

  it.each([
    ['d66\n11-16 tar\n21-36 mint\n41-66 ash', 'd66'],
    ['Roll 2d6\n2 tar\n3-11 mint\n12 ash', '2d6'],
  ])('reads lower-case rows that do not start at 1 in %j', (content, die) => {
    const rows = [{ text: 'tar' }, { text: 'mint' }, { text: 'ash' }];
    expect(tableOf(content)).toMatchObject({ die, rows, problems: [] });
  });

  it('points out what may be a mistyped range', () => {
    expect(notesOf('1-2 Tar\n3-x Mint\n5-6 Ash')).toContain('Line 2: "3-x Mint" was read as 3.');
  });

  it('keeps an indented list inside its row', () => {
    expect(rowsOf('1. You turn:\n   1. Red\n   2. Blue\n2. Rain')).toEqual([
      [1, 1, 'You turn: 1. Red 2. Blue'],
      [2, 2, 'Rain'],
    ]);
  });

  it('names the lines that it joins and skips', () => {
    expect(tableOf('Smells (d2)\n1 Hot\ntar\n2 Mint\n\nThanks for reading').notes).toEqual([
      'Line 1: "Smells (d2)" was taken as the table\'s name.',
      'Line 3: joined to the row on line 2.',
      'Line 6: skipped text that is not a row, starting "Thanks for reading".',
    ]);
  });

  it('points out a line that holds two rows', () => {
    expect(notesOf('1. Tar 3. Ash\n2. Mint 4. Rain')).toContain('Line 1: the text may hold row 3 too.');
    expect(notesOf('1 Tar 2 Mint 3 Ash')).toContain('Line 1: the text may hold row 2 too.');
  });

  it('refuses a range that became a date', () => {
    expect(refusalOf('2-Jan Sparks\n3 Smoke\n4 Rain')).toMatch(/^Line 1: "2-Jan" is a date/);
  });

  it.each([
    'A troll\n3 wolves\n1d6 bats, asleep',
    'Encounters:\nA troll\n3 wolves\n1d6 bats, asleep',
    'd3 Encounters\nA troll\n3 wolves\n1d6 bats, asleep',
    'Encounters\n- A troll\n- 3 wolves\n- 1d6 bats,\n  asleep',
  ])('gives one face to each item of %j', (content) => {
    expect(rowsOf(content)).toEqual([
      [1, 1, 'A troll'],
      [2, 2, '3 wolves'],
      [3, 3, '1d6 bats, asleep'],
    ]);
  });

  it('starts a new table where the numbers start again', () => {
    const tables = tablesOf(
      'Smells\n1. Tar\n2. Mint\nSounds\n1. Hum\n2. Bell\n\n2d2 Sights\n2. Fog\n3-4. Sun',
    );
    expect(tables.map(({ name, die, rows }) => [name, die, rows.at(-1)?.text])).toEqual([
      ['Smells', 'd2', 'Mint'],
      ['Sounds', 'd2', 'Bell'],
      ['2d2 Sights', '2d2', 'Sun'],
    ]);
  });
});
