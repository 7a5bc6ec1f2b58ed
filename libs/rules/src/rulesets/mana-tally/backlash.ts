import { describeDuration, type Fields } from '@spellstream/protocol';
import { houseRule, on, startEffect, sum, type TableDefinition, type Turn } from '../../kit.js';
import { house, input, isSecret, type Mage, type Sheet } from './declaration.js';
import { OMENS, rows, stockRows, type OmenFamily, type Row } from './rows.js';
import { halveStat } from './stats.js';

interface Rolled {
  face: number;
  key: string;
  row: Row;
  working: string;
}

/** The spell behind a backlash. A forced roll has no name. */
interface Cause {
  level: number;
  spell?: string;
}

export function readFace(turn: Turn, mage: Mage, face: number, modifier = 0): Rolled {
  const { total, working } = sum(['d100', face], ['modifier', modifier]);
  const key = turn.rowAt(mage, 'backlash', total);
  return { face, key, row: rows[key]!, working };
}

const rollOne = (turn: Turn, mage: Mage): Rolled => readFace(turn, mage, turn.roll(mage, 'backlash'));

export function rollBacklash(turn: Turn, mage: Mage, count: number, cause: Cause): void {
  const rolled = turn.rollMany(mage, 'backlash', count).map((face) => readFace(turn, mage, face));
  if (houseRule(turn.state, house, 'rerollOpposites')) rerollOpposites(turn, mage, rolled);
  applyAll(turn, mage, rolled, cause);
}

function rerollOpposites(turn: Turn, mage: Mage, rolled: Rolled[]): void {
  for (;;) {
    const pulls = new Set(rolled.map(({ row }) => row.pulls?.join()));
    const opposed = rolled.filter(
      ({ row }) => row.pulls && pulls.has(`${row.pulls[0]},up`) && pulls.has(`${row.pulls[0]},down`),
    );
    if (opposed.length === 0) return;
    const lowest = opposed.reduce((low, next) => (next.face < low.face ? next : low));
    const fresh = rollOne(turn, mage);
    rolled[rolled.indexOf(lowest)] = {
      ...fresh,
      working: `${fresh.working}, in place of ${lowest.face}, which had an opposite`,
    };
  }
}

function applyAll(turn: Turn, mage: Mage, rolled: readonly Rolled[], cause: Cause): void {
  const shown = rolled.map((roll) => applyRoll(turn, mage, roll, cause));
  feelOmens(turn, mage, shown);
}

/** Gives what the caster's table is shown of the row. */
function applyRoll(turn: Turn, mage: Mage, first: Rolled, cause: Cause): Row['shows'] {
  let { key, row, working } = first;
  let redirect: Row | undefined;
  while (row.redirect) {
    redirect = row;
    const next = rollOne(turn, mage);
    ({ key, row } = next);
    working += ` (${redirect.title.toLowerCase()}), then ${next.face}`;
  }
  recordRow(turn, mage, key, working);
  if (!redirect || row.about !== 'person') {
    strike(turn, [mage], row, cause);
  } else if (redirect.redirect === 'all') {
    strike(turn, [mage, ...turn.nearby(mage)], row, cause);
    turn.openRuling(
      mage,
      'bystanders',
      `“${row.title}” strikes all present. Say what it does to the bystanders.`,
    );
  } else {
    const who = redirect.redirect === 'lot' ? 'one bystander, by lot' : 'whoever is nearest';
    turn.openRuling(mage, `redirect-${redirect.redirect}`, `“${row.title}” strikes ${who}. Who is it?`, {
      row: key,
      ...cause,
    });
    return undefined;
  }
  return row.shows;
}

const recordRow = (turn: Turn, mage: Mage, key: string, working: string): void =>
  turn.backlash(mage, key, { working, seen: isSecret(turn.state) ? 'secret' : 'open' });

function strike(turn: Turn, targets: readonly [Mage, ...Mage[]], row: Row, cause: Cause): void {
  const [first] = targets;
  const secrecy = !isSecret(turn.state) ? 'open' : row.shows === 'felt' ? 'felt' : 'secret';
  const units = row.d10 && turn.roll(first, 'duration');
  const seconds = row.d10 && units ? row.d10 * units : row.seconds;
  const working = row.d10 && units ? `d10 ${units} × ${describeDuration(row.d10)}` : undefined;
  const timing = secrecy === 'felt' ? { secretWorking: working } : { working };

  for (const mage of targets) {
    if (row.damage) {
      const { track, perLevel } = row.damage;
      // Even the multiplier would name the row.
      const how = `${perLevel} × level ${cause.level}`;
      turn.changeTrack(
        mage,
        track,
        perLevel * cause.level,
        secrecy === 'open' ? { working: how } : { secretWorking: how },
      );
    }
    if (row.halvesStat) halveStat(turn, mage);
    for (const kind of row.effects ?? []) {
      const label = kind === 'runaway-spell' ? cause.spell : undefined;
      startEffect(turn, row.about === 'place' ? { place: mage.place } : on(mage), {
        kind,
        seconds,
        secrecy,
        label,
        ...timing,
      });
    }
    if (row.tallyTimes) scaleTally(turn, mage, row.tallyTimes);
    if (row.ruling)
      turn.openRuling(
        mage,
        'narrate',
        `${row.title}${cause.spell ? ` (${cause.spell})` : ''}. ${row.text} ${row.ruling}`,
      );
  }
}

function scaleTally(turn: Turn, mage: Mage, times: number): void {
  const tally = turn.track(mage, 'tally');
  const scaled = Math.floor(tally * times);
  const working = `tally ${tally} ${times < 1 ? `÷ ${1 / times}` : `× ${times}`} = ${scaled}`;
  const change = { type: 'TrackChanged', caster: mage.id, track: 'tally', amount: scaled - tally } as const;
  if (isSecret(turn.state)) turn.emit({ ...change, unnoticed: true }, { seen: 'secret', working });
  else turn.emit(change, { working });
}

function feelOmens(turn: Turn, mage: Mage, shown: readonly Row['shows'][]): void {
  if (!isSecret(turn.state)) return;
  for (const family of Object.keys(OMENS) as OmenFamily[]) {
    if (shown.includes(family)) turn.emit({ type: 'OmenFelt', caster: mage.id, family, text: OMENS[family] });
  }
}

const forcedInput = {
  level: { ...input.level, label: 'Level of the spell behind it', default: 1 },
} as const satisfies Fields;

export const backlashTable: TableDefinition<Sheet> = {
  name: 'Backlash',
  die: 'backlash',
  sides: 100,
  rows: stockRows,
  input: forcedInput,
  force(turn, mage, modifier, { level }) {
    applyAll(turn, mage, [readFace(turn, mage, turn.roll(mage, 'backlash'), modifier)], {
      level: Number(level),
    });
  },
};

/** A redirected row lands on the caster whom the GM names, from now. */
export function land(turn: Turn, target: Mage, redirected: { row: string } & Cause): void {
  const row = rows[redirected.row]!;
  recordRow(turn, target, redirected.row, 'redirected, as the GM ruled');
  // The spell's name is left out: its caster may be hidden.
  strike(turn, [target], row, { level: redirected.level });
  feelOmens(turn, target, [row.shows]);
}
