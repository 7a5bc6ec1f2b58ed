import { describe, expect, it } from '@jest/globals';
import { standardRulebook } from '../registry.js';
import { chancesOf, countByHand } from '../testing/count-by-hand.js';
import { Table, ofType } from '../testing/table.js';

const cases: { ruleset: string; input: object; sheet?: object; tracks?: object; rules?: object }[] = [
  { ruleset: 'catastrophe', input: { cost: 1 } },
  { ruleset: 'catastrophe', input: { cost: 8, reach: 18 } },
  { ruleset: 'catastrophe', input: { cost: 11, reach: 30, toEdge: 2 }, tracks: { wounds: 5 } },
  { ruleset: 'catastrophe', input: { cost: 26, result: 'failure' } },
  { ruleset: 'catastrophe', input: { cost: 60 } },
  { ruleset: 'spell-failure', input: { difficulty: 15, risk: 2 } },
  { ruleset: 'spell-failure', input: { difficulty: 22, risk: 7, persist: true }, tracks: { damage: 9 } },
  { ruleset: 'spell-failure', input: { difficulty: 2, risk: 1, time: 'lots' }, sheet: { magic: -6 } },
  { ruleset: 'spell-failure', input: { result: 'failure', mishap: true }, sheet: { hitPoints: 2 } },
  {
    ruleset: 'spell-failure',
    input: { difficulty: 18, risk: 10, persist: true },
    rules: { critMargin: 4, mishapHarm: false },
  },
  { ruleset: 'overcasting', input: { power: 2 } },
  { ruleset: 'overcasting', input: { power: 1 }, sheet: { focus: 0 } },
  { ruleset: 'overcasting', input: { power: 5 }, tracks: { strain: 1 } },
  {
    ruleset: 'overcasting',
    input: { power: 5 },
    tracks: { strain: 3 },
    rules: { strainFirst: false, totalOneIsTerminal: true },
  },
  { ruleset: 'spell-points', input: { points: 2 }, sheet: { spellcraft: 4 } },
  { ruleset: 'spell-points', input: { points: 3 }, sheet: { spellcraft: 4 }, tracks: { fatigue: 4 } },
  { ruleset: 'spell-points', input: { points: 1, interrupted: true }, sheet: { spellcraft: 4 } },
  { ruleset: 'spell-points', input: { points: 1 }, sheet: { spellcraft: 0 } },
  { ruleset: 'spell-points', input: { points: 1, canSpeak: false } },
  {
    ruleset: 'spell-points',
    input: { points: 1 },
    sheet: { spellcraft: 3 },
    rules: { poolDie: 10, successOn: 8 },
  },
  { ruleset: 'spell-points', input: { points: 1 }, sheet: { spellcraft: 3 }, rules: { successOn: 1 } },
  { ruleset: 'spell-points', input: { points: 1 }, sheet: { spellcraft: 3 }, rules: { successOn: 7 } },
];

describe('a preview', () => {
  it.each(cases)(
    'equals a count of every typed face: $ruleset $input',
    ({ ruleset, input, sheet, tracks = {}, rules }) => {
      const table = new Table().add('mage', ruleset, sheet);
      for (const [track, value] of Object.entries(tracks)) table.set('mage', track, value);
      if (rules) table.send({ type: 'SetHouseRules', rules });
      expect(chancesOf(table.odds('mage', input))).toEqual(chancesOf(countByHand(table, 'mage', input)));
    },
    120_000,
  );

  it('gives, for one mana-tally roll, the share of faces that `decide` turns into each row', () => {
    const overLimit = () => new Table().add('hawk', 'mana-tally').set('hawk', 'tally', 66);
    const counted = { success: 1, death: 0, backlash: 0, rows: {} as Record<string, number> };
    const rowsOf = (...backlash: number[]) =>
      ofType(overLimit().cast('hawk', { level: 1 }, { backlash }), 'BacklashRolled');
    for (let face = 1; face <= 97; face++) {
      const [{ row, severity }] = rowsOf(face);
      counted.rows[row] = (counted.rows[row] ?? 0) + 1 / 97;
      if (severity !== 'none') counted.backlash += 1 / 97;
      // The other three faces only roll again, so they leave the shares as they are.
      for (const redirect of [98, 99, 100]) expect(rowsOf(redirect, face)).toMatchObject([{ row }]);
    }
    const odds = overLimit().odds('hawk', { level: 1 });
    expect(odds.rolls).toBe(1);
    expect(chancesOf(odds)).toEqual(chancesOf(counted));
  });
});

describe.each(standardRulebook.catalogue.rulesets)(
  'what $id declares',
  ({ id, rows, tables, sample, input, magnitude }) => {
    it('covers each face of each table once, with rows that it declares', () => {
      for (const table of tables) {
        const faces = Array.from({ length: table.sides }, (_, i) => i + 1);
        const covering = (face: number) =>
          table.rows.filter(({ min, max }) => (min ?? -Infinity) <= face && face <= (max ?? Infinity));
        expect(faces.filter((face) => covering(face).length !== 1)).toEqual([]);
        expect(Object.keys(rows)).toEqual(expect.arrayContaining(table.rows.map(({ key }) => key)));
      }
      expect(input[magnitude]).toMatchObject({ kind: 'integer' });
    });

    it.each([...sample.spells])('has a sample spell that can be previewed and cast: $name', (spell) => {
      const table = new Table().add('mage', id);
      expect(table.odds('mage', spell.input).success).toBeGreaterThan(0);
      expect(table.cast('mage', spell.input)[0]).toMatchObject({ type: 'SpellCast', input: spell.input });
    });
  },
);
