import type { Fields, TrackDeclaration, ValuesOf } from '@spellstream/protocol';
import type { Caster } from '../../kit.js';

export const FULL_CURSE = 5;

export const sheet = {
  focus: { kind: 'integer', label: 'Focus', hint: 'The highest Power that is safe.', min: 0, max: 5 },
  resolve: {
    kind: 'integer',
    label: 'Resolve',
    hint: 'Added to saves against soul burn and the curse.',
    min: -100,
    max: 100,
    default: 0,
  },
  abilities: {
    kind: 'map',
    label: 'Abilities',
    hint: 'A brutal overcast may halve one for good.',
    keyLabel: 'Ability',
    valueLabel: 'Score',
    min: 0,
    max: 1000,
    optional: true,
    advanced: true,
  },
} as const satisfies Fields;

export const input = {
  power: { kind: 'integer', label: 'Power', hint: 'Above your Focus, it is an overcast.', min: 0, max: 5 },
} as const satisfies Fields;

export const tracks = {
  focus: { label: 'Focus', gauge: { style: 'pips', against: { track: 'maxFocus' }, resource: true } },
  maxFocus: { label: 'Full focus', show: 'never' },
  strain: { label: 'Strain', show: 'always' },
  fatigue: { label: 'Fatigue' },
  exhaustion: { label: 'Exhaustion', derived: true },
  mutations: { label: 'Mutations' },
  curse: { label: 'Curse' },
} as const satisfies Record<string, TrackDeclaration>;

export const house = {
  strainFirst: {
    kind: 'boolean',
    label: 'Strain rises before the overcast roll',
    hint: 'When off, the roll takes the strain that the caster had before.',
    default: true,
  },
  totalOneIsTerminal: {
    kind: 'boolean',
    label: 'An overcast total of 1 is terminal',
    hint: 'When off, it is brutal.',
    default: false,
  },
} as const satisfies Fields;

export type Sheet = ValuesOf<typeof sheet>;
export type Input = ValuesOf<typeof input>;
export type Mage = Caster<Sheet>;
