import type { Fields, TrackDeclaration, ValuesOf } from '@spellstream/protocol';
import type { Caster } from '../../kit.js';

export const sheet = {
  wounds: {
    kind: 'integer',
    label: 'Wounds that kill',
    hint: 'Leave empty if wounds alone never kill this mage.',
    min: 1,
    max: 1000,
    optional: true,
  },
} as const satisfies Fields;

const inches = { kind: 'integer', min: 0, max: 10_000, optional: true } as const;

export const distances = {
  reach: { ...inches, label: 'Reach, in inches', hint: 'The spell’s longest straight path.' },
  toEdge: { ...inches, label: 'Inches to the edge behind', hint: 'Leave empty if there is no edge.' },
} as const satisfies Fields;

/** All that a row may need to know of the spell behind it. */
export const spellFields = {
  cost: { kind: 'integer', label: 'Cost', hint: 'The cheapest attack costs 2.', min: 1, max: 1000 },
  elements: {
    kind: 'list',
    label: 'Elements',
    itemLabel: 'Element',
    maxItems: 20,
    optional: true,
    advanced: true,
    fields: {
      name: { kind: 'text', label: 'Name' },
      level: { kind: 'integer', label: 'Level', min: 1, max: 1000 },
    },
  },
  reach: { ...distances.reach, advanced: true },
  toEdge: { ...distances.toEdge, advanced: true, perCast: true },
} as const satisfies Fields;

export const input = {
  ...spellFields,
  result: {
    kind: 'choice',
    label: 'Result, if the table rolled',
    optional: true,
    advanced: true,
    tableRoll: true,
    options: [
      { value: 'success', label: 'Success' },
      { value: 'failure', label: 'Failure' },
    ],
  },
} as const satisfies Fields;

export const tracks = {
  wounds: { label: 'Wounds', gauge: { style: 'pips', against: { sheet: 'wounds' } } },
} as const satisfies Record<string, TrackDeclaration>;

export type Sheet = ValuesOf<typeof sheet>;
export type Input = ValuesOf<typeof input>;
export type Spell = ValuesOf<typeof spellFields>;
export type Mage = Caster<Sheet>;
