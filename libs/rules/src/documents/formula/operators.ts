// The parts that formulas are built from. Each is made once, with the function that works it out.
import { LIMITS, Refusal, sameName } from '@spellstream/protocol';
import { Undecided, combine, madeFrom, map, valueIn, type Maybe } from '../../odds/undecided.js';
import {
  BLANKS,
  type Expression,
  type Facts,
  type Name,
  type Type,
  type Typed,
  type Value,
} from './expression.js';
import { isComparison, type Operator } from './syntax.js';
import { asNumber, divisor, inWords, whole } from './values.js';

type Run<T = Value> = (facts: Facts) => Maybe<T>;

const same = (a: Value, b: Value): boolean =>
  typeof a === 'string' && typeof b === 'string' ? sameName(a, b) : Number(a) === Number(b);

const OPERATIONS: Record<Exclude<Operator, 'and' | 'or'>, (a: number, b: number) => Value> = {
  '+': (a, b) => whole(a + b),
  '-': (a, b) => whole(a - b),
  '*': (a, b) => whole(a * b),
  '/': (a, b) => whole(a / divisor(+b)),
  mod: (a, b) => a - b * Math.floor(a / divisor(+b)) || 0,
  '^': (a, b) => whole(a ** b),
  '&': (a, b) => `${inWords(a)}${inWords(b)}`.slice(0, LIMITS.noteLength),
  '=': same,
  '!=': (a, b) => !same(a, b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const asFlag = ({ type, run }: Expression): Run<boolean> =>
  type === 'flag' ? (run as Run<boolean>) : (facts) => map(run(facts), Boolean);

export const constant = (type: Type, value: Value, options?: readonly string[]): Expression => ({
  kind: 'literal',
  type,
  run: () => value,
  value,
  options,
});

export function named(name: Name): Expression {
  const { type, options, hasDice, read } = name;
  const blank = BLANKS[type];
  return { kind: 'name', type, run: (facts) => read(facts) ?? blank, name, options, hasDice };
}

export function not(of: Expression): Expression {
  const { run } = of;
  return { kind: 'not', type: 'flag', run: (facts) => map(run(facts), (value) => !value), of };
}

export function minus(of: Expression): Expression {
  const run = asNumber(of);
  return { kind: 'minus', type: 'number', run: (facts) => map(run(facts), (value) => 0 - value), of };
}

export function conditional(
  test: Expression,
  yes: Expression,
  no: Expression,
  { type, options }: Typed,
): Expression {
  const side = (part: Expression): Run => (type === 'number' ? asNumber(part) : part.run);
  return { kind: 'if', type, run: choosing(test.run, side(yes), side(no)), test, yes, no, options };
}

export function binary(operator: Operator, left: Expression, right: Expression): Expression {
  const isTest = operator === 'and' || operator === 'or' || isComparison(operator);
  const type = operator === '&' ? 'text' : isTest ? 'flag' : 'number';
  return { kind: 'binary', type, run: operating(operator, left, right), operator, left, right };
}

function operating(operator: Operator, left: Expression, right: Expression): Run {
  if (operator === 'and') return choosing(left.run, asFlag(right), () => false);
  if (operator === 'or') return choosing(left.run, () => true, asFlag(right));
  // Options are spelled one way, so only typed words need the slower comparison.
  const isOfOptions = left.options && right.options && (operator === '=' || operator === '!=');
  const work = isOfOptions ? (a: Value, b: Value) => (a === b) === (operator === '=') : OPERATIONS[operator];
  const [first, second] = [left.run as Run<number>, right.run as Run<number>];
  return (facts) => combine(first(facts), second(facts), work);
}

const choosing =
  (test: Run, yes: Run, no: Run): Run =>
  (facts) => {
    const holds = test(facts);
    if (holds instanceof Undecided)
      return eitherWay(holds, failingLater(yes, facts), failingLater(no, facts));
    return holds ? yes(facts) : no(facts);
  };

const eitherWay = (test: Undecided<Value>, ifSo: Maybe<Value>, ifNot: Maybe<Value>): Maybe<Value> =>
  madeFrom([test, ifSo, ifNot], (given) => valueIn(test.in(given) ? ifSo : ifNot, given));

/** Only the side that is taken may fail. */
function failingLater(side: Run, facts: Facts): Maybe<Value> {
  try {
    return side(facts);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    return madeFrom<Value>([], () => {
      throw thrown;
    });
  }
}
