import { DOCUMENT_LIMITS } from '@spellstream/protocol';
import type { Die } from '../dice.js';
import { map } from '../odds/undecided.js';
import { FATE_OFFSET, keptCount, readPool, type Pool, type Throws } from '../pools.js';
import { numberOf } from './formula/values.js';
import { failure, type DiceExpression, type Expression, type Thrown } from './formula/expression.js';
import { explosionProblem } from './formula/syntax.js';
import type { Running } from './program.js';

function poolOf({ count, sides, keep, explodesFrom, digits, fate }: DiceExpression, run: Running): Pool {
  const value = (part: Expression): number => run.decide(numberOf(part, run));
  const pool = { count: Math.max(0, value(count)), sides: value(sides), digits, fate };
  if (pool.count > DOCUMENT_LIMITS.diceInPool)
    throw failure(`it would take ${pool.count} dice, and a roll has ${DOCUMENT_LIMITS.diceInPool} at most`);
  if (pool.sides < (explodesFrom ? 2 : 1) || pool.sides > DOCUMENT_LIMITS.sides)
    throw failure(`there is no such die as a d${pool.sides}`);
  if (!explodesFrom && !keep) return pool;
  const from = explodesFrom && value(explodesFrom);
  const problem = from !== undefined && explosionProblem(pool.sides, from);
  if (problem) throw failure(`a ${problem}`);
  return {
    ...pool,
    ...(from !== undefined && from <= pool.sides && { explodesFrom: from }),
    ...(keep && { keep: { end: keep.end, count: Math.max(1, value(keep.count)) } }),
  };
}

export function throwDice(dice: DiceExpression, purpose: string, run: Running): Thrown {
  const { action } = run;
  const { turn, who } = action;
  const pool = poolOf(dice, run);
  if (pool.count === 0) return fallen(pool, []);
  action.hasRolled = true;
  const unknowns = turn.dice.trial?.unknowns;
  if (unknowns) return { pool, read: asCounted(pool, unknowns.roll(pool)) };
  const die = turn.die(who, purpose);
  return fallen(pool, roll(pool, { purpose: die.purpose, sides: pool.sides, secret: die.secret }, run));
}

/** A roll whose faces are known. */
export const fallen = (pool: Pool, dice: readonly Throws[]): Thrown => ({
  pool,
  dice,
  read: asCounted(pool, (reading) => readPool(pool, dice, reading)),
});

/** From readings of the faces to readings of what they count as, which differs only for Fate dice. */
function asCounted(pool: Pool, read: Thrown['read']): Thrown['read'] {
  if (!pool.fate || pool.count === 0) return read;
  return (reading) => {
    if ('from' in reading)
      return read({ ...reading, from: reading.from + FATE_OFFSET, to: reading.to + FATE_OFFSET });
    const dice = reading.of === 'sum' ? keptCount(pool) : reading.of === 'match' ? 0 : 1;
    return map(read(reading), (faces) => faces - dice * FATE_OFFSET);
  };
}

/** As at the table: the whole pool at once, then together those that explode. */
function roll({ count, explodesFrom = Infinity, digits }: Pool, die: Die, { action }: Running): Throws[] {
  const { dice } = action.turn;
  if (digits) {
    const [tens, units] = dice.roll(die, 2);
    return [[10 * tens! + units!]];
  }
  const all = dice.roll(die, count).map((face) => [face]);
  const explodes = (one: Throws): boolean => one.at(-1)! >= explodesFrom;
  for (let going = all.filter(explodes); going.length > 0; going = going.filter(explodes))
    for (const [i, face] of dice.roll(die, going.length).entries()) going[i]!.push(face);
  return all;
}
