import { describeDuration } from '@spellstream/protocol';
import { applyWritten, on, startEffect, startEffectAround, type Landing, type Turn } from '../../kit.js';
import type { Mage } from './declaration.js';
import { rows, type Mechanics } from './rows.js';
import { halveStat } from './stats.js';

/** The spell behind a backlash. A forced roll has no name. */
export interface Cause {
  level: number;
  spell?: string;
}

/** A row that the GM wrote is felt as something strange, and is about a person if it does anything to one. */
export function mechanicsOf({ builtin, written, severity }: Landing): Mechanics {
  const stock = builtin === undefined ? undefined : rows[builtin];
  if (stock) return stock;
  const personal = written?.change !== undefined || written?.effect?.on === 'caster';
  return { shows: severity === 'none' ? undefined : 'strange', about: personal ? 'person' : undefined };
}

/** Applies a row to each target, with one duration between them. */
export function strike(
  turn: Turn,
  targets: readonly [Mage, ...Mage[]],
  landing: Landing,
  cause: Cause,
): void {
  const row = mechanicsOf(landing);
  const secrecy = !turn.inSecret ? 'open' : row.shows === 'felt' ? 'felt' : 'secret';
  // What is felt shows in the open, but how it was worked out would name the row.
  const explained = (working?: string): object =>
    secrecy === 'felt' ? { secretWorking: working } : { working };
  const units = row.d10 && turn.roll(targets[0], 'duration');
  const seconds = row.d10 && units ? row.d10 * units : row.seconds;
  const timing = explained(row.d10 && units ? `d10 ${units} × ${describeDuration(row.d10)}` : undefined);

  for (const mage of targets) {
    if (row.damage) {
      const { track, perLevel } = row.damage;
      turn.changeTrack(mage, track, perLevel * cause.level, explained(`${perLevel} × level ${cause.level}`));
    }
    if (row.halvesStat) halveStat(turn, mage);
    for (const kind of row.effects ?? []) {
      const label = kind === 'runaway-spell' ? cause.spell : undefined;
      const effect = { kind, seconds, secrecy, label, ...timing } as const;
      if (row.about === 'place') startEffectAround(turn, mage, effect);
      else startEffect(turn, on(mage), effect);
    }
    if (row.tallyTimes) scaleTally(turn, mage, row.tallyTimes);
    if (row.ruling) {
      const spell = cause.spell === undefined ? '' : ` (${cause.spell})`;
      turn.openRuling(mage, 'narrate', `${landing.title}${spell}. ${landing.text} ${row.ruling}`);
    }
  }
  applyWritten(turn, targets, landing);
}

function scaleTally(turn: Turn, mage: Mage, times: number): void {
  const tally = turn.track(mage, 'tally');
  const scaled = Math.floor(tally * times);
  const working = `tally ${tally} ${times < 1 ? `÷ ${1 / times}` : `× ${times}`} = ${scaled}`;
  const change = { type: 'TrackChanged', caster: mage.id, track: 'tally', amount: scaled - tally } as const;
  if (turn.inSecret) turn.emit({ ...change, unnoticed: true }, { seen: 'secret', working });
  else turn.emit(change, { working });
}
