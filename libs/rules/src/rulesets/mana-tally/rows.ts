import { DAY, HOUR, WEEK, type RowDeclaration, type StockRow } from '@spellstream/protocol';
import type { EffectKind } from './effects.js';

/** In the order in which players feel them. */
export const OMENS = {
  strange: 'The world holds its breath. Something vast has noticed.',
  self: 'Something shifts inside, and does not shift back.',
  place: 'The air here has changed.',
  tally: 'The weight of the magic slips out of reckoning.',
  spell: 'The spell twists as it leaves.',
  tear: 'For a moment, there is a sound of tearing.',
} as const;

export type OmenFamily = keyof typeof OMENS;

export interface Row extends RowDeclaration {
  readonly faces: readonly [number, number];
  /** What players learn of it: an omen, or the consequences themselves. */
  readonly shows?: OmenFamily | 'felt';
  /** Only a row about a person can be redirected. */
  readonly about?: 'person' | 'place';
  readonly effects?: readonly EffectKind[];
  /** The effects last d10 of these, or a fixed time, or else until they are ended. */
  readonly d10?: number;
  readonly seconds?: number;
  readonly damage?: { readonly track: string; readonly perLevel: number };
  readonly tallyTimes?: number;
  readonly halvesStat?: true;
  readonly ruling?: string;
  /** Two rows are opposites when they pull one thing in different directions. */
  readonly pulls?: readonly ['tally' | 'mana' | 'force', 'up' | 'down'];
  readonly redirect?: 'nearest' | 'lot' | 'all';
}

/** What a row does, wherever a table puts it and whatever it is called there. */
export type Mechanics = Omit<Row, 'faces' | keyof RowDeclaration>;

type Details = Mechanics & Partial<Pick<Row, 'severity'>>;

const family =
  (shared: Details) =>
  (from: number, to: number, title: string, text: string, details: Details = {}): Row => ({
    faces: [from, to],
    title,
    text,
    severity: 'mild',
    ...shared,
    ...details,
  });

const severity = 'serious';
const other = family({});
const self = family({ shows: 'self', about: 'person' });
const body = family({ shows: 'felt', about: 'person' });
const tally = family({ shows: 'tally', about: 'person', effects: ['tally-unknown'], d10: DAY });
const node = family({ shows: 'place', about: 'place', effects: ['node'], pulls: ['mana', 'up'] });
const drain = family({ shows: 'place', about: 'place', effects: ['drain'], pulls: ['mana', 'down'] });
const sinkhole = family({
  shows: 'place',
  about: 'place',
  effects: ['sinkhole'],
  pulls: ['mana', 'down'],
  severity,
});
const spell = family({ shows: 'spell', ruling: 'Tell the table what the spell does.' });
const tear = family({ shows: 'tear', ruling: 'Say what comes through, and what it wants.', severity });
const ban = (...auras: EffectKind[]): Details => ({ effects: ['no-casting', ...auras], d10: DAY, severity });
const weak: Details = { pulls: ['force', 'down'] };
const strong: Details = { pulls: ['force', 'up'] };
const stuck: Details = { effects: ['runaway-spell'], severity };

// prettier-ignore
export const rows: Readonly<Record<string, Row>> = {
  weirdness: other(1, 1, 'Weirdness', 'Something enormous and unheard of happens.', { shows: 'strange', ruling: 'Invent it.', severity }),
  nothing: other(2, 19, 'Nothing', 'The magic lets it pass.', { severity: 'none' }),
  'cut-off': self(20, 21, 'Cut off', 'No magic answers for a day.', { effects: ['no-casting'], seconds: DAY }),
  nightmares: self(22, 23, 'Nightmares', 'Sleep brings no peace.', { effects: ['nightmares'], d10: DAY }),
  'mental-disadvantage': self(24, 25, 'Troubled mind', 'A mental disadvantage takes hold, and slowly fades.', { effects: ['mental-disadvantage'], d10: WEEK, ruling: 'Choose the disadvantage.' }),
  'physical-disadvantage': self(26, 27, 'Troubled body', 'A physical disadvantage takes hold, and slowly fades.', { effects: ['physical-disadvantage'], d10: WEEK, ruling: 'Choose the disadvantage.' }),
  'stat-halved': body(28, 29, 'Stat halved', 'One stat drops by half, and a point comes back each day.', { halvesStat: true, severity }),
  ban: self(30, 31, 'Banned', 'No magic answers for days.', ban()),
  'ban-dampening': self(32, 33, 'Dampening ban', 'No magic answers, and casters nearby lose 2 mastery.', ban('dampening-aura')),
  'ban-hindering': self(34, 35, 'Hindering ban', 'No magic answers, and casters nearby add 10 to their difficulty.', ban('hindering-aura')),
  'ban-contagious': self(36, 37, 'Contagious ban', 'No magic answers, and casters nearby roll one more backlash.', ban('backlash-aura')),
  'extra-roll': self(38, 39, 'Ill luck', 'Every spell rolls one more backlash.', { effects: ['extra-roll'], d10: DAY }),
  'no-recharge': self(40, 41, 'No recharge', 'The tally will not fall.', { effects: ['no-recharge'], d10: DAY }),
  'no-recharge-aura': self(42, 43, 'No recharge nearby', 'No tally falls, for this caster or any nearby.', { effects: ['no-recharge-aura'], d10: DAY }),
  'node-hours': node(44, 45, 'Node, for hours', 'Magic comes cheaply here.', { d10: HOUR }),
  'node-days': node(46, 46, 'Node, for days', 'Magic comes cheaply here, and word gets out.', { d10: DAY, ruling: 'Decide which mages come.' }),
  'drain-hours': drain(47, 48, 'Drain, for hours', 'Magic costs more here.', { d10: HOUR }),
  'drain-days': drain(49, 50, 'Drain, for days', 'Magic costs more here.', { d10: DAY }),
  'drain-forever': drain(51, 51, 'Drain, for good', 'Magic will always cost more here.', { severity }),
  'sinkhole-hours': sinkhole(52, 53, 'Sinkhole, for hours', 'No spell works here.', { d10: HOUR }),
  'sinkhole-days': sinkhole(54, 55, 'Sinkhole, for days', 'No spell works here.', { d10: DAY }),
  'sinkhole-forever': sinkhole(56, 56, 'Sinkhole, for good', 'No spell will work here again.'),
  nausea: body(57, 58, 'Nausea', 'A turning stomach and a pounding head.', { effects: ['nausea'], d10: HOUR }),
  'knocked-out': body(59, 60, 'Knocked out', 'The caster drops senseless.', { effects: ['knocked-out'], damage: { track: 'damageL', perLevel: 3 }, severity }),
  injured: body(61, 62, 'Injured', 'The magic wounds on its way out.', { damage: { track: 'damageD', perLevel: 2 }, severity }),
  'badly-injured': body(63, 64, 'Badly injured', 'The magic tears its way out.', { damage: { track: 'damageD', perLevel: 3 }, severity }),
  marked: body(65, 66, 'Marked', 'Flames, sparks or the like cling to the caster for all to see.', { effects: ['marked'], d10: HOUR, ruling: 'Choose the sign.' }),
  'tally-halved': tally(67, 68, 'Tally halved', 'The tally falls by half, unfelt.', { tallyTimes: 0.5, pulls: ['tally', 'down'] }),
  'tally-doubled': tally(69, 70, 'Tally doubled', 'The tally doubles, unfelt.', { tallyTimes: 2, pulls: ['tally', 'up'], severity }),
  'tally-tripled': tally(71, 72, 'Tally tripled', 'The tally triples, unfelt.', { tallyTimes: 3, pulls: ['tally', 'up'], severity }),
  weak: spell(73, 74, 'Feeble spell', 'It works, barely.', weak),
  strong: spell(75, 76, 'Overpowered spell', 'It works, with far more force than was meant.', strong),
  stuck: spell(77, 78, 'Runaway spell', 'It works, and goes on working.', stuck),
  'random-weak': spell(79, 80, 'Stray spell, feeble', 'It does something else, barely.', weak),
  random: spell(81, 82, 'Stray spell', 'It does something else.'),
  'random-strong': spell(83, 83, 'Stray spell, overpowered', 'It does something else, with great force.', strong),
  'random-stuck': spell(84, 84, 'Stray spell, runaway', 'It does something else, and goes on doing it.', stuck),
  'opposite-weak': spell(85, 86, 'Reversed spell, feeble', 'It does the reverse, barely.', weak),
  opposite: spell(87, 88, 'Reversed spell', 'It does the reverse.'),
  'opposite-strong': spell(89, 89, 'Reversed spell, overpowered', 'It does the reverse, with great force.', strong),
  'opposite-stuck': spell(90, 90, 'Reversed spell, runaway', 'It does the reverse, and goes on doing it.', stuck),
  'chain-reaction': spell(91, 91, 'Chain reaction', 'The spell spreads and harms, however kindly meant. A caster of at least its level can halt it with the same spell, its opposite or metamagic.', { about: 'place', effects: ['chain-reaction'], severity }),
  'minor-creature': tear(92, 93, 'A lesser being', 'A ghost, an imp or the like slips in from another plane.'),
  'minor-creatures': tear(94, 94, 'Lesser beings', 'Several ghosts, imps or the like slip in from another plane.'),
  creature: tear(95, 95, 'A greater being', 'Something of a demon’s or an angel’s rank arrives.'),
  creatures: tear(96, 96, 'Greater beings', 'Several things of a demon’s or an angel’s rank arrive.'),
  'major-creature': tear(97, 97, 'A lord of the planes', 'Something of a demon lord’s or a demigod’s rank arrives.'),
  'redirect-nearest': other(98, 98, 'Strikes the nearest', 'Roll again: it lands on whoever is nearest.', { redirect: 'nearest' }),
  'redirect-lot': other(99, 99, 'Strikes a bystander', 'Roll again: it lands on one bystander, by lot.', { redirect: 'lot' }),
  'redirect-all': other(100, 100, 'Strikes everyone', 'Roll again: it lands on all present.', { redirect: 'all' }),
};

export const stockRows: StockRow[] = Object.entries(rows).map(
  ([
    key,
    {
      faces: [min, max],
    },
  ]) => ({ min, max, key }),
);
