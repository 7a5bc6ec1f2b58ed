import type { Fields, TrackDeclaration, ValuesOf } from '@spellstream/protocol';
import type { Caster } from '../../kit.js';

const bonus = { kind: 'integer', min: -100, max: 100 } as const;
const flag = { kind: 'boolean', default: false, advanced: true } as const;

export const sheet = {
  magic: { ...bonus, label: 'Magic' },
  skill: { ...bonus, label: 'Skill', default: 0 },
  hitPoints: {
    kind: 'integer',
    label: 'Hit points',
    hint: 'Mishap damage that reaches this kills. Leave empty if it never should.',
    min: 1,
    max: 10_000,
    optional: true,
  },
} as const satisfies Fields;

export const input = {
  difficulty: {
    kind: 'integer',
    label: 'Difficulty',
    hint: 'Leave empty only when the table rolls its own game’s dice.',
    min: 0,
    max: 200,
    optional: true,
  },
  risk: {
    kind: 'integer',
    label: 'Risk',
    hint: 'Squared, it is the percent chance of a mishap.',
    min: 0,
    max: 10,
    default: 0,
    presets: [
      { label: 'Calm', value: 0 },
      { label: 'In combat', value: 2 },
    ],
  },
  time: {
    kind: 'choice',
    label: 'Time taken',
    hint: 'Lots of time needs the table to agree that it is calm.',
    default: 'normal',
    perCast: true,
    advanced: true,
    options: [
      { value: 'normal', label: 'Normal' },
      { value: 'extra', label: 'Extra (+1)' },
      { value: 'lots', label: 'Lots (+2)' },
    ],
  },
  modifier: { ...bonus, label: 'Modifier', default: 0, perCast: true, advanced: true },
  fatiguing: { ...flag, label: 'Fatiguing', hint: 'Costs a level of fatigue, whatever the result.' },
  maintain: { ...flag, label: 'Maintain it', hint: 'Magic is 1 lower until you let it go.' },
  ownCrit: { ...flag, label: 'Has its own crit', hint: 'A crit then adds no power.' },
  persist: {
    ...flag,
    label: 'Keep trying',
    hint: 'A plain failure becomes a slow success, if a 19 would have passed.',
    perCast: true,
  },
  result: {
    kind: 'choice',
    label: 'Result, if the table rolled',
    optional: true,
    advanced: true,
    tableRoll: true,
    options: [
      { value: 'crit', label: 'Crit' },
      { value: 'success', label: 'Success' },
      { value: 'failure', label: 'Failure' },
      { value: 'critical-failure', label: 'Critical failure' },
    ],
  },
  mishap: {
    kind: 'boolean',
    label: 'The table rolled a mishap',
    hint: 'Goes with a result.',
    optional: true,
    advanced: true,
    tableRoll: true,
  },
} as const satisfies Fields;

export const tracks = {
  fatigue: { label: 'Fatigue', gauge: { style: 'pips' } },
  damage: { label: 'Damage', gauge: { style: 'bar', against: { sheet: 'hitPoints' } } },
  effectiveMagic: { label: 'Effective Magic', derived: true, show: 'always' },
} as const satisfies Record<string, TrackDeclaration>;

export const house = {
  critMargin: {
    kind: 'integer',
    label: 'Margin for a crit',
    hint: 'Missing by as much is a critical failure.',
    min: 1,
    max: 100,
    default: 10,
  },
  mishapHarm: {
    kind: 'boolean',
    label: 'A mishap on a failure does d4 damage',
    default: true,
  },
} as const satisfies Fields;

export type Sheet = ValuesOf<typeof sheet>;
export type Input = ValuesOf<typeof input>;
export type Mage = Caster<Sheet>;
