import {
  applyWritten,
  declared,
  readTable,
  sum,
  type Landing,
  type TableDefinition,
  type Turn,
} from '../../kit.js';
import { spellFields, type Mage, type Sheet, type Spell } from './declaration.js';
import { mechanics } from './rows.js';

/** Both rolls get one harder for every 3 of cost. */
export const burdenOf = ({ cost }: Spell): number => Math.floor(cost / 3);

export function rollCatastrophe(turn: Turn, mage: Mage, spell: Spell, modifier = 0): void {
  const totalOf = (face: number): ReturnType<typeof sum> =>
    sum(['d10', face], ['a third of the cost', -burdenOf(spell)], ['modifier', modifier]);
  const read = (face: number): Landing => readTable(turn, mage, 'catastrophe', totalOf(face).total);

  const face = turn.roll(mage, 'catastrophe', (each) => JSON.stringify(read(each)));
  const landing = read(face);
  turn.secretly(landing.written?.secret ?? false, () => {
    const { detail, figures, apply } = declared(mechanics, landing.builtin ?? '')?.(turn, mage, spell) ?? {};
    const text = detail && `${landing.text ?? ''} ${detail}`.trim();
    turn.backlash(mage, landing, { text, figures, working: totalOf(face).working });
    apply?.();
    applyWritten(turn, [mage], landing);
  });
}

export const catastropheTable: TableDefinition<Sheet> = {
  name: 'Catastrophe',
  die: 'catastrophe',
  sides: 10,
  replaceable: {},
  rows: [
    { min: null, max: 1, key: 'head-explodes' },
    { min: 2, max: 2, key: 'recoil' },
    { min: 3, max: 3, key: 'distraction' },
    { min: 4, max: 4, key: 'overload' },
    { min: 5, max: 6, key: 'flesh-wound' },
    { min: 7, max: 8, key: 'damp-squib' },
    { min: 9, max: 10, key: 'nothing' },
  ],
  input: {
    ...spellFields,
    cost: { ...spellFields.cost, label: 'Cost of the spell behind it', default: 2 },
  },
  force: (turn, mage, modifier, spell) => rollCatastrophe(turn, mage, spell as Spell, modifier),
};
