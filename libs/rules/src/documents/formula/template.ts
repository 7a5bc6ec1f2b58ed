// Words with formulas in braces. They also serve for keys that are chosen in play, such as `slot{slot}`.
import { LIMITS } from '@spellstream/protocol';
import { combineAll, type Maybe } from '../../odds/undecided.js';
import { inWords } from './values.js';
import { failure, type Expression, type Facts, type Value } from './expression.js';
import { didYouMean, type Resolver } from './resolve.js';
import { Mistake } from './syntax.js';

export type Parts = readonly (string | Expression)[];

export const TEMPLATE_PART = /\{\{|\}\}|\{((?:[^{}'"]|'[^']*'|"[^"]*")*)\}|\{/g;

export function resolveTemplate(text: string, resolver: Resolver): Parts {
  const parts: (string | Expression)[] = [];
  let from = 0;
  for (const { 0: match, 1: formula, index } of text.matchAll(TEMPLATE_PART)) {
    parts.push(text.slice(from, index));
    from = index + match.length;
    if (match === '{') throw new Mistake('A { is opened and never closed.', index);
    try {
      parts.push(formula === undefined ? match[0]! : resolver.formula(formula));
    } catch (thrown) {
      throw thrown instanceof Mistake ? new Mistake(thrown.message, index + 1 + thrown.at) : thrown;
    }
  }
  return [...parts, text.slice(from)].filter((part) => part !== '');
}

const joined = (values: Value[]): string =>
  values.reduce<string>((words, value) => words + inWords(value), '').slice(0, LIMITS.noteLength);

export const fill = (parts: Parts, facts: Facts): Maybe<string> =>
  combineAll(
    parts.map((part) => (typeof part === 'string' ? part : part.run(facts))),
    joined,
  );

export interface KeyChoice {
  /** All that it may come to. */
  readonly keys: readonly string[];
  choose(facts: Facts): string;
}

/** `what` is "a track" or the like. */
export function resolveKey(
  text: string,
  resolver: Resolver,
  known: readonly string[],
  what: string,
): KeyChoice {
  const parts = resolveTemplate(text, resolver);
  if (parts.every((part) => typeof part === 'string')) {
    if (known.includes(text)) return { keys: [text], choose: () => text };
    const hint =
      didYouMean(text, known) || (known.length > 0 ? ` There are: ${known.slice(0, 12).join(', ')}.` : '');
    throw new Mistake(text === '' ? `Choose ${what}.` : `“${text}” is not ${what} of this ruleset.${hint}`);
  }
  const keys = known.filter((key) => fits(key, parts));
  if (keys.length === 0) throw new Mistake(`“${text}” can never name ${what} of this ruleset.`);
  return {
    keys,
    choose(facts) {
      const key = facts.decide(fill(parts, facts));
      if (keys.includes(key)) return key;
      throw failure(`“${key}” is not ${what}`);
    },
  };
}

/** Follows every place in the key that the parts so far can reach. */
function fits(key: string, parts: Parts): boolean {
  let reached = [0];
  for (const part of parts) {
    const words = typeof part === 'string' ? [part] : part.options;
    const ends = (from: number): number[] => {
      if (words) return words.flatMap((word) => (key.startsWith(word, from) ? from + word.length : []));
      const { length } =
        (part as Expression).type === 'number' ? /^\d*/.exec(key.slice(from))![0] : key.slice(from);
      return Array.from({ length }, (_, i) => from + i + 1);
    };
    reached = [...new Set(reached.flatMap(ends))];
  }
  return reached.includes(key.length);
}
