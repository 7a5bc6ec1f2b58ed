import {
  DURATION_UNITS,
  LIMITS,
  describeDuration,
  formatDie,
  parseDie,
  signed,
  type TableDie,
  type TableRow,
} from '@spellstream/protocol';
import { on, startEffect, startEffectAround } from '../effects.js';
import type { Turn, Who } from '../turn.js';
import { readCampaignTable, type Landing } from './landing.js';

/** The purposes of the dice that a campaign's own tables roll. */
export const TABLE_DIE = 'table';
export const DURATION_DIE = 'lasts';

/** For notation that saving has already checked. */
function dieOf(notation: string): TableDie {
  const parsed = parseDie(notation);
  if (!parsed.ok) throw new Error(`A saved table holds the die "${notation}".`);
  return parsed.die;
}

/** Rolls on one of the campaign's tables, for these casters or for nobody. `trail` is the tables that led here. */
export function rollOn(
  turn: Turn,
  id: string,
  targets: readonly Who[],
  modifier = 0,
  trail: readonly string[] = [],
): void {
  const table = turn.state.tables.get(id);
  // A row that a ruling held, or that a correction kept, may outlive the table that it names.
  if (!table)
    return turn.openRuling(targets[0], 'by-hand', `A row rolls on the table "${id}", which is gone.`);
  // Saving refuses a loop, but a kept save is not checked again.
  if (trail.includes(id))
    return turn.openRuling(targets[0], 'by-hand', `A row leads back to “${table.name}”, in a loop.`);

  const die = dieOf(table.die);
  const read = (total: number): Landing => readCampaignTable(id, table, total + modifier);
  const { total, faces } = turn.rollTotal(TABLE_DIE, die, (rolled) => {
    const { change, rollOn: next } = read(rolled).written ?? {};
    return JSON.stringify([change, next]);
  });
  const landing = read(total);
  const { key: row, title, text, severity } = landing;
  const sum = modifier !== 0 || faces.length > 1 || die.modifier !== 0 ? ` = ${total + modifier}` : '';
  const working = `${formatDie(die)}: ${faces.join(', ')}${modifier ? `, modifier ${signed(modifier)}` : ''}${sum}`;
  turn.secretly(landing.written?.secret ?? false, () => {
    const rolled = { type: 'TableRolled', table: id, name: table.name, row, title, text, severity } as const;
    turn.emit({ ...rolled, caster: targets[0]?.id }, { working, seen: turn.inSecret ? 'secret' : 'open' });
    applyWritten(turn, targets, landing, [...trail, id]);
  });
}

/** What cannot be applied, for want of a caster or a track, is left to the GM as a ruling. */
export function applyWritten(
  turn: Turn,
  targets: readonly Who[],
  { written, title, text }: Landing,
  trail: readonly string[] = [],
): void {
  if (!written) return;
  const { change, effect, ruling, rollOn: next } = written;
  const [first] = targets;
  if (change) {
    const able = targets.filter(({ id }) => Object.hasOwn(turn.caster(id).tracks, change.track));
    for (const { id } of able) {
      const before = turn.caster(id);
      turn.changeTrack(before, change.track, change.amount);
      const ruleset = turn.rulebook.ruleset(before.ruleset);
      ruleset.overruled?.(turn, turn.caster(id), before);
      ruleset.trackMoved?.(turn, turn.caster(id), change.track);
    }
    if (able.length === 0) {
      turn.openRuling(
        first,
        'by-hand',
        `“${title}” gives ${change.track} ${signed(change.amount)}, but was rolled for nobody with that track.`,
      );
    }
  }
  if (effect && first) startWrittenEffect(turn, first, targets, effect);
  else if (effect)
    turn.openRuling(undefined, 'by-hand', `“${title}” starts ${effect.kind}, but was rolled for nobody.`);
  if (ruling) turn.openRuling(first, 'narrate', text === undefined ? title : `${title}: ${text}`);
  if (next !== undefined) rollOn(turn, next, targets, 0, trail);
}

function startWrittenEffect(
  turn: Turn,
  first: Who,
  targets: readonly Who[],
  effect: NonNullable<TableRow['effect']>,
): void {
  const { kind, lasts } = effect;
  const unit = DURATION_UNITS[effect.unit];
  const isRolled = lasts !== undefined && !/^\d+$/.test(lasts);
  const units = isRolled ? turn.rollTotal(DURATION_DIE, dieOf(lasts), () => 0).total : Number(lasts);
  const seconds = lasts === undefined ? null : Math.min(Math.max(units, 1) * unit, LIMITS.seconds);
  const working = isRolled ? `${lasts}: ${units} × ${describeDuration(unit)}` : undefined;
  if (effect.on === 'place') startEffectAround(turn, first, { kind, seconds, working });
  else for (const target of targets) startEffect(turn, on(target), { kind, seconds, working });
}
