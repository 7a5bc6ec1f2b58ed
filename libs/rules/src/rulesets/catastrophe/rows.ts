import { signed, type RowDeclaration, type Values } from '@spellstream/protocol';
import type { Turn } from '../../kit.js';
import type { Mage, Spell } from './declaration.js';
import { distanceMoved, inches, throwBack } from './recoil.js';
import { wound } from './wounds.js';

const ELEMENT_SHIFT = 3;

/** What a row comes to for one spell. */
export interface Consequence {
  /** Follows the row's own words. */
  detail?: string;
  figures?: Values;
  /** Runs once the row is recorded. */
  apply?: () => void;
}

export const rows = {
  'head-explodes': {
    title: 'Head explodes',
    severity: 'deadly',
    text: 'The mage dies at the heart of a blast.',
  },
  recoil: {
    title: 'Recoil',
    severity: 'serious',
    text: 'The spell works, and hurls the mage straight back.',
  },
  distraction: { title: 'Distraction', severity: 'mild', text: 'The spell works, but the aim wanders.' },
  overload: {
    title: 'Overload',
    severity: 'serious',
    text: `The spell works with every element ${signed(ELEMENT_SHIFT)}, and spills onto the nearest friends.`,
  },
  'flesh-wound': { title: 'Flesh wound', severity: 'mild', text: 'No spell, and the magic draws blood.' },
  'damp-squib': {
    title: 'Damp squib',
    severity: 'mild',
    text: `The spell works with every element ${signed(-ELEMENT_SHIFT)}.`,
  },
  nothing: { title: 'Nothing', severity: 'none', text: 'No spell, and no harm done.' },
} as const satisfies Record<string, RowDeclaration>;

function shiftElements({ elements: cast = [] }: Spell, by: number): Consequence {
  if (cast.length === 0) return {};
  const elements = cast
    .map(({ name, level }) => ({ name, level: level + by }))
    .filter(({ level }) => level > 0);
  const list = elements.map(({ name, level }) => `${name} ${level}`).join(', ');
  return { figures: { elements }, detail: list ? `What goes off: ${list}.` : 'All of it fizzles.' };
}

type Mechanics = (turn: Turn, mage: Mage, spell: Spell) => Consequence;

/** Keyed by row, so a row does the same wherever a table puts it. */
export const mechanics: Partial<Record<string, Mechanics>> = {
  'head-explodes': (turn, mage, { cost }) => ({
    detail: `It is level ${cost}, and ${inches(cost)} across.`,
    figures: { level: cost, diameter: cost },
    apply: () => turn.setStatus(mage, 'dead'),
  }),

  recoil(turn, mage, { reach, toEdge }) {
    if (reach === undefined) {
      const question = 'Recoil. How far did the spell reach, and how much room is there behind the mage?';
      return { apply: () => turn.openRuling(mage, 'recoil', question, { toEdge }) };
    }
    const moved = distanceMoved(reach, toEdge);
    return {
      detail: `They fly ${inches(moved)}.`,
      figures: { moved },
      apply: () => throwBack(turn, mage, reach, toEdge),
    };
  },

  distraction(turn, mage) {
    const direction = turn.roll(mage, 'direction', () => 0);
    return { detail: `It goes toward ${direction} o’clock, where 12 is as aimed.`, figures: { direction } };
  },

  overload: (turn, mage, spell) => ({
    ...shiftElements(spell, ELEMENT_SHIFT),
    apply: () =>
      turn.openRuling(
        mage,
        'overload',
        'Overload. The nearest friendly unit takes a level 3 attack, with no save.',
      ),
  }),

  'flesh-wound': (turn, mage) => ({ apply: () => wound(turn, mage, 1) }),

  'damp-squib': (_turn, _mage, spell) => shiftElements(spell, -ELEMENT_SHIFT),
} satisfies Partial<Record<keyof typeof rows, Mechanics>>;
