// A lookup is called like a function: `slots(level)`, or `slots(level, 3)` for the third number of its row.
import { rangeOfKey, wordsOfKey, type DocumentPath, type LookupValue } from '@spellstream/protocol';
import { declared } from '../declared.js';
import { combineAll } from '../odds/undecided.js';
import { inWords, numberOf } from './formula/values.js';
import { failure, type Value } from './formula/expression.js';
import type { FunctionDefinition } from './formula/resolve.js';
import { Mistake } from './formula/syntax.js';
import type { Problems } from './problems.js';

const kindOf = (value: LookupValue): string => (Array.isArray(value) ? 'row' : typeof value);

export function compileLookup(
  key: string,
  entries: Readonly<Record<string, LookupValue>>,
  path: DocumentPath,
  problems: Problems,
): FunctionDefinition {
  const values = Object.values(entries);
  const [kind, other] = new Set(values.map(kindOf));
  if (!kind || other)
    problems.add(path, 'A lookup needs entries that are all numbers, all words, or all rows of numbers.');
  const ranges = Object.entries(entries)
    .flatMap(([range, value]) => {
      const ends = rangeOfKey(range);
      return ends
        ? { range, low: ends.min ?? -Number.MAX_VALUE, high: ends.max ?? Number.MAX_VALUE, value }
        : [];
    })
    .sort((a, b) => a.low - b.low);
  const byNumber = ranges.length === values.length;
  const clash = ranges.find(({ low, high }, i) => low > high || low <= (ranges[i - 1]?.high ?? -Infinity));
  if (clash) problems.add([...path, clash.range], 'This range runs backwards, or overlaps another.');

  /** As on a table, a number beyond either end takes the end entry, and one in a gap the entry below. */
  const find = (at: Value): LookupValue => {
    const found =
      typeof at === 'number'
        ? (ranges.findLast(({ low }) => low <= at) ?? ranges[0])?.value
        : declared(entries, at as string);
    if (found === undefined) throw failure(`the lookup “${key}” has no entry for “${inWords(at)}”`);
    return found;
  };
  const count = kind === 'row' ? 2 : 1;
  return {
    usage: kind === 'row' ? `${key}(entry, column)` : `${key}(entry)`,
    about: 'A lookup of this ruleset.',
    args: [count, count],
    make([first, second], resolver) {
      resolver.use(`lookup:${key}`, key, first!.at);
      resolver.size += Math.ceil(values.length / 10);
      const entry = resolver.any(first!);
      if (entry.type !== 'text' && !(byNumber && ['number', 'flag'].includes(entry.type)))
        throw new Mistake(`“${key}” is looked up by ${byNumber ? 'a number' : 'a word'}.`, first!.at);
      const missing = entry.options?.find((option) => !Object.hasOwn(entries, option));
      if (missing !== undefined) throw new Mistake(`“${key}” has no entry for “${missing}”.`, first!.at);
      const column = second && resolver.as('number', second);
      return {
        kind: 'call',
        ...(kind === 'string' ? { type: 'text', options: values as string[] } : { type: 'number' }),
        run: (facts) =>
          combineAll<Value, Value>(
            [
              entry.type === 'text' ? entry.run(facts) : numberOf(entry, facts),
              column ? numberOf(column, facts) : 1,
            ],
            ([at, nth]) => {
              const found = find(at!);
              return typeof found === 'object' ? (found[Number(nth) - 1] ?? 0) : found;
            },
          ),
        tell: (_facts, _tell, value) => `${wordsOfKey(key)} ${value}`,
      };
    },
  };
}
