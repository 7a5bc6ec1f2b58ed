import type { Fields, TrackDeclaration, ValuesOf } from '@spellstream/protocol';
import type { Caster } from '../../kit.js';

const stat = { kind: 'integer', min: 0, max: 1000 } as const;
const circumstance = { kind: 'boolean', perCast: true, advanced: true } as const;

export const sheet = {
  instinct: { ...stat, label: 'Instinct', hint: 'Spells of more points than this are tiring.' },
  constitution: {
    ...stat,
    label: 'Constitution',
    hint: 'With more fatigue than this, the caster is drained.',
  },
  spellcraft: {
    ...stat,
    max: 200,
    label: 'Spellcraft',
    hint: 'Dice in the pool. Even odds take about twice the target number in dice: 10 for a 6-point spell.',
  },
  dailyUses: {
    ...stat,
    kind: 'map',
    label: 'Daily uses',
    hint: 'A spell that is not listed has no limit.',
    keyLabel: 'Spell',
    valueLabel: 'Uses a day',
    optional: true,
    advanced: true,
  },
  hasBook: { kind: 'boolean', label: 'Owns a spellbook', optional: true, advanced: true },
} as const satisfies Fields;

const partFields = {
  kind: {
    kind: 'choice',
    label: 'Kind',
    options: [
      { value: 'effect', label: 'Effect' },
      { value: 'area', label: 'Area' },
      { value: 'duration', label: 'Duration' },
      { value: 'meta', label: 'Meta' },
    ],
  },
  points: { ...stat, label: 'Points' },
  name: { kind: 'text', label: 'What it does', optional: true },
  shape: { kind: 'text', label: 'Shape, for an area', optional: true, advanced: true },
  spares: {
    kind: 'choice',
    label: 'Whom an area spares',
    optional: true,
    advanced: true,
    options: [
      { value: 'friends', label: 'Friends' },
      { value: 'foes', label: 'Foes' },
    ],
  },
} as const satisfies Fields;

const boostFields = {
  target: { kind: 'text', label: 'Whose' },
  stat: { kind: 'text', label: 'Stat' },
  amount: { ...stat, min: 1, label: 'Amount' },
} as const satisfies Fields;

export const input = {
  points: { ...stat, min: 1, label: 'Points', hint: 'Leave empty to add up the parts.', optional: true },
  parts: {
    kind: 'list',
    label: 'Parts',
    hint: 'Build the spell, and price each part yourself.',
    itemLabel: 'Part',
    fields: partFields,
    maxItems: 20,
    optional: true,
    advanced: true,
  },
  rounds: {
    kind: 'integer',
    label: 'Rounds it lasts',
    min: 1,
    max: 1_000_000,
    or: { label: 'Permanent', value: 'permanent' },
    optional: true,
    advanced: true,
  },
  boost: {
    kind: 'group',
    label: 'Boost',
    hint: 'It is tracked only if the spell lasts some rounds.',
    fields: boostFields,
    optional: true,
    advanced: true,
  },
  freeHand: { ...circumstance, label: 'Has a free hand', default: true },
  canSpeak: { ...circumstance, label: 'Can speak', default: true },
  interrupted: {
    ...circumstance,
    label: 'Interrupted',
    hint: 'Grappled or hurt, and failed the Endurance check.',
    default: false,
  },
  successes: {
    ...stat,
    label: 'Successes, if the table rolled',
    optional: true,
    advanced: true,
    tableRoll: true,
  },
} as const satisfies Fields;

export const tracks = {
  fatigue: { label: 'Fatigue', gauge: { style: 'pips', against: { sheet: 'constitution' } } },
  drained: { label: 'Drained', derived: true, show: 'flag' },
  wearied: { label: 'Wearied', derived: true },
  silverSpent: { label: 'Silver spent' },
} as const satisfies Record<string, TrackDeclaration>;

export const house = {
  poolDie: { kind: 'integer', label: 'Sides of a pool die', min: 2, max: 100, default: 6 },
  successOn: {
    kind: 'integer',
    label: 'Lowest pool face that succeeds',
    hint: 'Keep it within the die’s sides, or no die can succeed.',
    min: 1,
    max: 100,
    default: 4,
  },
} as const satisfies Fields;

export type Sheet = ValuesOf<typeof sheet>;
export type Input = ValuesOf<typeof input>;
export type Boost = ValuesOf<typeof boostFields>;
export type Mage = Caster<Sheet>;
