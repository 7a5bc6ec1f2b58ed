import type { Fields } from '@spellstream/protocol';
import { houseRule, readTable, sum, type Landing, type TableDefinition, type Turn } from '../../kit.js';
import { house, input, isSecret, type Mage, type Sheet } from './declaration.js';
import { OMENS, rows, stockRows, type Mechanics, type OmenFamily } from './rows.js';
import { mechanicsOf, strike, type Cause } from './strike.js';

interface Rolled {
  face: number;
  landing: Landing;
  row: Mechanics;
  working: string;
}

/** What a redirect's ruling holds until the GM says whom it strikes. */
export interface Redirected {
  landing: Landing;
  level: number;
}

export function readFace(turn: Turn, mage: Mage, face: number, modifier = 0): Rolled {
  const { total, working } = sum(['d100', face], ['modifier', modifier]);
  const landing = readTable(turn, mage, 'backlash', total);
  return { face, landing, row: mechanicsOf(landing), working };
}

const rollOne = (turn: Turn, mage: Mage): Rolled => readFace(turn, mage, turn.roll(mage, 'backlash'));

export function rollBacklash(turn: Turn, mage: Mage, count: number, cause: Cause): void {
  const rolled = turn.rollMany(mage, 'backlash', count).map((face) => readFace(turn, mage, face));
  if (houseRule(turn.state, house, 'rerollOpposites')) rerollOpposites(turn, mage, rolled);
  const omens = rolled.map((roll) => applyRoll(turn, mage, roll, cause));
  feelOmens(turn, mage, omens);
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
    const working = `${fresh.working}, in place of ${lowest.face}, which had an opposite`;
    rolled[rolled.indexOf(lowest)] = { ...fresh, working };
  }
}

/** Gives what players sense of the row, when they are not told it. */
function applyRoll(turn: Turn, mage: Mage, first: Rolled, cause: Cause): Mechanics['shows'] {
  let { landing, row, working } = first;
  let redirect: Mechanics['redirect'];
  let secret = isSecretRow(turn, landing);
  while (row.redirect) {
    redirect = row.redirect;
    const next = rollOne(turn, mage);
    working += ` (${landing.title.toLowerCase()}), then ${next.face}`;
    ({ landing, row } = next);
    secret ||= isSecretRow(turn, landing);
  }
  if (row.about !== 'person') redirect = undefined;

  turn.secretly(secret, () => {
    turn.backlash(mage, landing, { working });
    if (redirect === undefined) {
      strike(turn, [mage], landing, cause);
    } else if (redirect === 'all') {
      strike(turn, [mage, ...turn.nearby(mage)], landing, cause);
      turn.openRuling(
        mage,
        'bystanders',
        `“${landing.title}” strikes all present. Say what it does to the bystanders.`,
      );
    } else {
      const who = redirect === 'lot' ? 'one bystander, by lot' : 'whoever is nearest';
      const held = { landing, level: cause.level } satisfies Redirected;
      turn.openRuling(mage, `redirect-${redirect}`, `“${landing.title}” strikes ${who}. Who is it?`, held);
    }
  });
  return secret && (redirect === undefined || redirect === 'all') ? row.shows : undefined;
}

/** A redirected row lands on the caster whom the GM names, from now. */
export function land(turn: Turn, target: Mage, { landing, level }: Redirected): void {
  const secret = isSecretRow(turn, landing);
  turn.secretly(secret, () => {
    turn.backlash(target, landing, { working: 'redirected, as the GM ruled' });
    strike(turn, [target], landing, { level });
  });
  if (secret) feelOmens(turn, target, [mechanicsOf(landing).shows]);
}

const isSecretRow = (turn: Turn, { written }: Landing): boolean =>
  turn.inSecret || isSecret(turn.state) || (written?.secret ?? false);

function feelOmens(turn: Turn, mage: Mage, sensed: readonly Mechanics['shows'][]): void {
  for (const family of Object.keys(OMENS) as OmenFamily[]) {
    if (sensed.includes(family))
      turn.emit({ type: 'OmenFelt', caster: mage.id, family, text: OMENS[family] });
  }
}

export const backlashTable: TableDefinition<Sheet> = {
  name: 'Backlash',
  die: 'backlash',
  sides: 100,
  rows: stockRows,
  replaceable: { rollsAgain: Object.keys(rows).filter((key) => rows[key]?.redirect) },
  input: { level: { ...input.level, label: 'Level of the spell behind it', default: 1 } } satisfies Fields,
  force(turn, mage, modifier, { level }) {
    const rolled = readFace(turn, mage, turn.roll(mage, 'backlash'), modifier);
    feelOmens(turn, mage, [applyRoll(turn, mage, rolled, { level: Number(level) })]);
  },
};
