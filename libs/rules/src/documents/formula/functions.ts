// The functions that every document has, apart from those that read its own tracks, effects and lookups.
import { findNamed, plural, resultAt, type Values } from '@spellstream/protocol';
import { combine, combineAll, map } from '../../odds/undecided.js';
import { DICE_FUNCTIONS } from './dice-functions.js';
import { divisor, inWords, numberOf, whole } from './values.js';
import { Explanation, joinWorking } from './explain.js';
import { TYPE_WORDS, type Expression, type Facts, type Type, type Value } from './expression.js';
import { conditional } from './operators.js';
import type { FunctionDefinition, Resolver } from './resolve.js';
import { Mistake, type Syntax } from './syntax.js';

type Told = (args: string[], value: string) => string;

/** Its arguments are all worked out first. `types` names theirs, and the last stands for any further ones. */
function plain(
  usage: string,
  about: string,
  types: readonly Type[],
  type: Type,
  work: (args: never) => Value,
  { args = [types.length, types.length], told }: { args?: [number, number]; told?: Told } = {},
): FunctionDefinition {
  return {
    usage,
    about,
    args,
    make(given, resolver) {
      const parts = given.map((arg, i) => resolver.as(types[i] ?? types.at(-1)!, arg));
      const valueOf = (part: Expression, facts: Facts) =>
        part.type === 'flag' ? numberOf(part, facts) : part.run(facts);
      return {
        kind: 'call',
        type,
        run: (facts) =>
          combineAll<Value, Value>(
            parts.map((part) => valueOf(part, facts)),
            work as (args: Value[]) => Value,
          ),
        tell: told && ((_facts, tell, value) => told(parts.map(tell), value)),
      };
    },
  };
}

const extreme = (name: 'min' | 'max', word: string): FunctionDefinition =>
  plain(
    `${name}(a, b)`,
    `The ${word} of some numbers.`,
    ['number'],
    'number',
    (all: number[]) => Math[name](...all),
    {
      args: [2, 20],
      told: (args, value) => `the ${word} of (${args.join(', ')}): ${value}`,
    },
  );

const rounding = (name: 'floor' | 'ceil' | 'round', how: string): FunctionDefinition => ({
  usage: `${name}(a / b)`,
  about: `A division, rounded ${how}.`,
  args: [1, 1],
  make([arg], resolver) {
    const signed = resolver.as('number', arg!);
    const division = signed.kind === 'minus' ? signed.of : signed;
    if (division.kind !== 'binary' || division.operator !== '/')
      throw new Mistake(`This rounds one division, as in ${name}((a + b) / 2).`, arg!.at);
    const { left, right } = division;
    const sign = signed === division ? 1 : -1;
    return {
      kind: 'call',
      type: 'number',
      run: (facts) =>
        combine(numberOf(left, facts), numberOf(right, facts), (a, b) =>
          whole(Math[name]((sign * a) / divisor(b))),
        ),
      tell: (_facts, tell, value) => `(${tell(left)}) ÷ ${tell(right)} rounded ${how}: ${value}`,
    };
  },
});

/** The type that two results share. */
function either(a: Expression, b: Expression, at: number): Pick<Expression, 'type' | 'options'> {
  if (a.type === b.type)
    return { type: a.type, options: a.options && b.options && [...new Set([...a.options, ...b.options])] };
  if ([a, b].every(({ type }) => type === 'number' || type === 'flag')) return { type: 'number' };
  throw new Mistake(
    `One result is ${TYPE_WORDS[a.type]} and the other is ${TYPE_WORDS[b.type]}. Make them alike.`,
    at,
  );
}

function choice([test, yes, ...rest]: readonly Syntax[], resolver: Resolver): Expression {
  if (!yes) return resolver.any(test!);
  if (rest.length === 0) throw new Mistake('End an if( ) with the result for when no test holds.', yes.at);
  const [holds, ifSo, ifNot] = [resolver.as('flag', test!), resolver.any(yes), choice(rest, resolver)];
  return conditional(holds, ifSo, ifNot, either(ifSo, ifNot, yes.at));
}

const nameIn = (scores: Values, name: string): string =>
  findNamed(Object.keys(scores), name, (key) => key) ?? '';

const shifted = (item: Values, by: number): Values =>
  Object.fromEntries(
    Object.entries(item).map(([key, value]) => [key, typeof value === 'number' ? whole(value + by) : value]),
  );

export const FUNCTIONS: Readonly<Record<string, FunctionDefinition>> = {
  if: {
    usage: 'if(test, this, otherwise)',
    about: 'One result or the other. More tests and results may come before the last.',
    args: [3, 41],
    make: choice,
  },
  min: extreme('min', 'least'),
  max: extreme('max', 'most'),
  abs: plain('abs(a)', 'A number without its minus sign.', ['number'], 'number', ([a]: [number]) =>
    Math.abs(a),
  ),
  floor: rounding('floor', 'down'),
  ceil: rounding('ceil', 'up'),
  round: rounding('round', 'to the nearest'),
  tens: plain(
    'tens(a)',
    'The tens of a number: 4 for 47, and 10 for 100.',
    ['number'],
    'number',
    ([a]: [number]) => whole(a / 10),
    {
      told: ([a], value) => `the tens of ${a}: ${value}`,
    },
  ),
  units: plain(
    'units(a)',
    'The last digit of a number: 7 for 47.',
    ['number'],
    'number',
    ([a]: [number]) => Math.abs(a) % 10,
    {
      told: ([a], value) => `the units of ${a}: ${value}`,
    },
  ),

  ...DICE_FUNCTIONS,

  given: {
    usage: 'given(name)',
    about: 'Whether an optional field was filled in, or a roll was reached.',
    args: [1, 1],
    make([arg], resolver) {
      const named = resolver.any(arg!);
      if (named.kind !== 'name') throw new Mistake('Give the name of a field or of a roll.', arg!.at);
      const { read, label } = named.name;
      return {
        kind: 'call',
        type: 'flag',
        run: (facts) => read(facts) !== undefined,
        tell: (_facts, _tell, value) => `${label} is ${value === 'yes' ? '' : 'not '}given`,
      };
    },
  },
  result: {
    usage: 'result(total)',
    about: 'The words on the spell’s own table of results, or none.',
    args: [1, 1],
    make([arg], resolver) {
      resolver.use('spell', 'A spell’s results', arg!.at);
      const total = resolver.as('number', arg!);
      const run = (facts: Facts) =>
        map(numberOf(total, facts), (at) => resultAt(facts.spell?.results ?? [], at)?.text ?? '');
      return { kind: 'call', type: 'text', run };
    },
  },

  plural: plain(
    "plural(n, 'inch', 'inches')",
    'A number with its noun. The last may be left out if it only adds an s.',
    ['number', 'text'],
    'text',
    ([count, one, many]: [number, string, string?]) => plural(count, one, many),
    { args: [2, 3] },
  ),
  working: {
    usage: 'working(formula)',
    about: 'The working of a formula, as words.',
    args: [1, 1],
    make([arg], resolver) {
      resolver.use('words', 'working( )', arg!.at);
      const told = resolver.any(arg!);
      const run = (facts: Facts): string => {
        const { working } = facts.locals.get((told.kind === 'name' && told.name.local) || '') ?? {};
        return working ?? joinWorking(Explanation.of(told, facts)) ?? '';
      };
      return { kind: 'call', type: 'text', run };
    },
  },
  names: plain('names(scores)', 'The names in a set of scores.', ['scores'], 'text', ([scores]: [Values]) =>
    Object.keys(scores).join(', '),
  ),
  named: plain(
    'named(scores, words)',
    'That name as the scores spell it, or no words.',
    ['scores', 'text'],
    'text',
    ([scores, name]: [Values, string]) => nameIn(scores, name),
  ),
  score: plain(
    'score(scores, words)',
    'The score of that name, or 0.',
    ['scores', 'text'],
    'number',
    ([scores, name]: [Values, string]) => Number(scores[nameIn(scores, name)] ?? 0),
    {
      told: (_args, value) => inWords(value),
    },
  ),
  shifted: plain(
    'shifted(list, by)',
    'A list with each number moved, less the items that fall to 0.',
    ['list', 'number'],
    'list',
    ([list, by]: [Values[], number]) =>
      list
        .map((item) => shifted(item, by))
        .filter((item) => Object.values(item).every((value) => typeof value !== 'number' || value > 0)),
  ),
};
