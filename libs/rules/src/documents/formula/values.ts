// What formulas come to: whole numbers, thrown dice, and either as words.
import { DOCUMENT_LIMITS, figure, type Values } from '@spellstream/protocol';
import { map, type Maybe } from '../../odds/undecided.js';
import { failure, type Expression, type Facts, type Thrown, type Value } from './expression.js';

export function whole(number: number): number {
  if (Math.abs(number) <= DOCUMENT_LIMITS.number) return Math.floor(number) || 0;
  throw failure('a number grows beyond a billion');
}

export function divisor(number: number): number {
  if (number === 0) throw failure('a formula divides by 0');
  return number;
}

/** Its `run`, with a flag counted as 1 or 0. */
export const asNumber = ({ type, run }: Expression): ((facts: Facts) => Maybe<number>) =>
  type === 'number' ? (run as (facts: Facts) => Maybe<number>) : (facts) => map(run(facts), Number);

export const numberOf = (expression: Expression, facts: Facts): Maybe<number> => asNumber(expression)(facts);

const NO_DICE: Thrown = { pool: { count: 0, sides: 1 }, dice: [], read: () => 0 };

/** A roll that was never reached has no dice. */
export function thrownOf(expression: Expression, facts: Facts): Thrown {
  const thrown =
    expression.kind === 'name'
      ? facts.locals.get(expression.name.local ?? '')?.thrown
      : facts.thrown?.get(expression);
  return thrown ?? NO_DICE;
}

export function inWords(value: Value): string {
  if (typeof value === 'number') return figure(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value;
  const items = Array.isArray(value) ? (value as Values[]).map(Object.values) : Object.entries(value);
  return items.map((parts) => (parts as Value[]).map(inWords).join(' ')).join(', ');
}
