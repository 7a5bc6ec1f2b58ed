import {
  LIMITS,
  Refusal,
  fieldRefusal,
  sameName,
  type Fields,
  type ForgetSpell,
  type SaveSpell,
  type SetSpellState,
  type Spell,
  type SpellResult,
  type Values,
} from '@spellstream/protocol';
import { checkFields } from '../fields/check-fields.js';
import { NIGHT, type Ruleset, type SpellNow } from '../ruleset.js';
import { stateOf } from '../spell-state.js';
import { bookInUse, findSpell, spellsKnownToOwner } from '../spellbook.js';
import type { Caster } from '../state.js';
import type { Turn } from '../turn.js';
import { playableRuleset } from './casters.js';

/** A book is its owner's and the GM's, who both see the change in their views. */
const PRIVATE = { seen: 'gm' } as const;

const RESULTS = {
  results: {
    kind: 'list',
    label: 'Results',
    itemLabel: 'Result',
    maxItems: LIMITS.spellResults,
    fields: {
      from: { kind: 'integer', label: 'From', min: -LIMITS.trackValue, max: LIMITS.trackValue },
      text: { kind: 'text', label: 'What happens', maxLength: LIMITS.spellResultLength },
    },
  },
} as const satisfies Fields;

export function spellInBook(caster: Caster, typed: string, book = bookInUse(caster)): Spell {
  const spell = findSpell(book, typed);
  if (!spell) throw new Refusal('not-found', `${caster.name} has no spell called “${typed}”.`);
  return spell;
}

/** What is worth keeping of a cast's input: not what is the GM's, is for one cast, or goes without saying. */
export function worthRemembering(fields: Fields, input: Values): Values {
  const remembered: Record<string, unknown> = {};
  for (const name in input) {
    const value = input[name];
    const field = fields[name];
    if (!field || field.gmOnly || field.perCast || field.tableRoll) continue;
    if (!('default' in field) || field.default !== value) remembered[name] = value;
  }
  return remembered;
}

/** Refuses an action that has made a book too long. One that an old campaign holds may stay so. */
export function checkBookSize(turn: Turn, before: Caster): void {
  const after = turn.caster(before.id);
  const { spellStates = [] } = after;
  const { length } = bookInUse(after);
  if (length > LIMITS.spells && length > bookInUse(before).length)
    throw new Refusal(
      'against-rules',
      `A spellbook holds at most ${LIMITS.spells} spells. Remove one first.`,
    );
  // Forgotten spells keep their state, so they have a limit of their own.
  if (spellStates.length > 2 * LIMITS.spells && spellStates.length > (before.spellStates?.length ?? 0))
    throw new Refusal('against-rules', `${before.name} has too many lost or spent spells.`);
}

export function saveSpell(turn: Turn, command: SaveSpell): void {
  const { spell: name, renames, copies } = command;
  if (renames !== undefined && copies !== undefined)
    throw new Refusal('malformed', 'Give only one of renames and copies.');
  const caster = turn.caster(command.caster);
  const ruleset = playableRuleset(turn, caster.ruleset);
  const from = renames ?? copies;
  const source = from === undefined ? undefined : spellInBook(caster, from, caster.spells);
  const namesake = findSpell(bookInUse(caster), name);
  if (source && namesake && (copies !== undefined || namesake.name !== source.name))
    throw fieldRefusal('spell', 'is the name of another spell in this book', 'against-rules');

  const spell = source ? name : (namesake?.name ?? name);
  const origin = source && !sameName(source.name, spell) && turn.spell(caster, source.name);
  const entry = entryOf(ruleset, command, source ?? namesake);
  const was = renames !== undefined && source?.name !== spell ? source?.name : undefined;
  turn.emit({ type: 'SpellSaved', caster: caster.id, spell, ...entry, was }, PRIVATE);
  if (origin) carryState(turn, ruleset, caster, origin, spell, renames !== undefined);
}

function entryOf(ruleset: Ruleset, command: SaveSpell, old?: Spell): Omit<Spell, 'name'> {
  const { text = old?.text } = command;
  // What describes one cast is not asked of a spell.
  const forSpell = Object.entries(ruleset.input).map(([name, field]) => [
    name,
    field.perCast || field.tableRoll || field.gmOnly ? { ...field, optional: true } : field,
  ]);
  const input = checkFields(Object.fromEntries(forSpell) as Fields, command.input, 'input');
  const results = command.results ? checkResults(ruleset, command.results) : old?.results;
  return {
    input: worthRemembering(ruleset.input, input),
    text: text || undefined,
    fields: command.fields
      ? checkFields(ruleset.spells?.fields ?? {}, command.fields, 'fields')
      : old?.fields,
    results: results?.length ? results : undefined,
  };
}

function checkResults({ spells, name }: Ruleset, given: readonly Values[]): SpellResult[] {
  if (!spells?.results && given.length > 0) throw fieldRefusal('results', `are not used by ${name} spells`);
  const results = checkFields(RESULTS, { results: given }, 'SaveSpell').results as SpellResult[];
  results.sort((a, b) => a.from - b.from);
  const twice = results.find(({ from }, i) => from === results[i - 1]?.from);
  if (twice) throw fieldRefusal('results', `have two rows from ${twice.from}`);
  return results;
}

/** A new name never mends a spell, nor doubles what it has gained: the worse of the two states stands. */
function carryState(
  turn: Turn,
  ruleset: Ruleset,
  caster: Caster,
  origin: SpellNow,
  spell: string,
  moves: boolean,
): void {
  const target = turn.spell(caster, spell);
  const about = { caster: caster.id, spell };
  if (origin.lost && !target.lost) turn.emit({ type: 'SpellLost', ...about, ...origin.lost }, PRIVATE);
  for (const [track, { resource }] of Object.entries(ruleset.spells?.tracks ?? {})) {
    const worse = resource ? Math.min : Math.max;
    const [had, has] = [origin.name, spell].map((name) => stateOf(caster, name)?.moved[track] ?? 0) as [
      number,
      number,
    ];
    const gained = moves ? had - worse(had, 0) : 0;
    const move = (name: string, amount: number): void => {
      if (amount !== 0)
        turn.emit({ type: 'SpellTrackChanged', ...about, spell: name, track, amount }, PRIVATE);
    };
    move(spell, worse(worse(had, 0), worse(has, 0)) - worse(has, 0) + gained);
    move(origin.name, -gained);
  }
}

/** A player's command may name only the spells in the book as that player has it. */
export function checkOwnersSpell(caster: Caster, name: string | undefined): void {
  if (name !== undefined) spellInBook(caster, name, spellsKnownToOwner(caster));
}

export function forgetSpell(turn: Turn, { caster: id, spell }: ForgetSpell): void {
  const caster = turn.caster(id);
  const { name } = findSpell(bookInUse(caster), spell) ?? spellInBook(caster, spell, caster.spells);
  turn.emit({ type: 'SpellForgotten', caster: id, spell: name }, PRIVATE);
}

export function setSpellState(
  turn: Turn,
  { caster: id, spell: typed, lost, tracks = {} }: SetSpellState,
): void {
  const caster = turn.caster(id);
  const spell = turn.spell(caster, spellInBook(caster, typed, caster.spells).name);
  const fields = Object.keys(spell.tracks).map((track) => [
    track,
    { kind: 'integer', label: track, min: 0, max: spell.limits[track] ?? LIMITS.trackValue, optional: true },
  ]);
  for (const [track, value] of Object.entries(
    checkFields(Object.fromEntries(fields) as Fields, tracks, 'tracks'),
  ))
    turn.changeSpellTrack(caster, spell.name, track, Number(value) - spell.tracks[track]!);
  if (lost === false) turn.regainSpell(caster, spell.name);
  if (lost && !spell.lost) turn.loseSpell(caster, spell.name, { until: NIGHT, text: 'a rest' });
  if (turn.events.length === 0)
    throw new Refusal('against-rules', `That is how ${spell.name} stands already.`);
}
