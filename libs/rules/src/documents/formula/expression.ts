// A formula whose names have been looked up, and what it is worked out from.
import { Refusal, type Values } from '@spellstream/protocol';
import type { Maybe } from '../../odds/undecided.js';
import type { Pool, Reading, Throws } from '../../pools.js';
import type { SpellNow } from '../../ruleset.js';
import type { Caster, Effect } from '../../state.js';
import type { Operator } from './syntax.js';

export type Value = number | boolean | string | Values | readonly Values[];

/** A flag counts as 1 or 0, and a number as true unless it is 0. */
export type Type = 'number' | 'flag' | 'text' | 'scores' | 'list';

export const BLANKS: Readonly<Record<Type, Value>> = {
  number: 0,
  flag: false,
  text: '',
  scores: {},
  list: [],
};

export const TYPE_WORDS: Readonly<Record<Type, string>> = {
  number: 'a number',
  flag: 'a yes or a no',
  text: 'words',
  scores: 'a set of scores',
  list: 'a list',
};

export interface Typed {
  readonly type: Type;
  /** All that text can be, where that is known. */
  readonly options?: readonly string[];
  /** It has dice that can be read one by one. */
  readonly hasDice?: boolean;
}

export interface Thrown {
  readonly pool: Pool;
  /** Absent while odds are counted. */
  readonly dice?: readonly Throws[];
  read(reading: Reading): Maybe<number>;
}

/** What a `roll` or a `let` has named. */
export interface Local {
  readonly value: Maybe<Value>;
  readonly thrown?: Thrown;
  readonly working?: string;
  /** Its working is one term, which can stand in its place. */
  readonly isTerm?: boolean;
  /** What players would have worked out, where a secret went into it. */
  readonly asKnown?: Local;
}

export interface Facts {
  readonly caster: Caster;
  /** On the caster, and in an action on their place too. */
  readonly effects: readonly Effect[];
  readonly house: Values;
  readonly input: Values;
  readonly spell?: SpellNow;
  readonly worked?: boolean;
  readonly locals: Pick<ReadonlyMap<string, Local>, 'get'>;
  readonly thrown?: ReadonlyMap<Expression, Thrown>;
  /** Values that the odds have changed, but have not had to decide. By `track.heat` and the like. */
  readonly deferred?: ReadonlyMap<string, Maybe<number>>;
  /** As things stood before the GM's change. */
  readonly before?: Facts;
  decide<T>(value: Maybe<T>): T;
}

export interface Name extends Typed {
  /** What the working calls it. Without one, the working spells out `formula`. */
  readonly label?: string;
  readonly formula?: Expression;
  /** While a condition changes it, its formula no longer adds up to it, and the working uses this in its place. */
  readonly ifChanged?: (facts: Facts) => Name | undefined;
  /** For completion: "a track", "a house rule". */
  readonly about: string;
  /** All that it reads, such as `spell.cost` or `effects`. A place may offer only some of these. */
  readonly uses: readonly string[];
  /** The parts of the formula behind it. */
  readonly size?: number;
  /** The key of its `Local`. */
  readonly local?: string;
  /** Nothing, if it was left out. */
  readonly read: (facts: Facts) => Maybe<Value> | undefined;
}

interface Runnable extends Typed {
  readonly run: (facts: Facts) => Maybe<Value>;
}

export interface DiceExpression extends Runnable {
  readonly kind: 'dice';
  readonly count: Expression;
  readonly sides: Expression;
  readonly keep?: { readonly end: 'highest' | 'lowest'; readonly count: Expression };
  readonly explodesFrom?: Expression;
  readonly digits: boolean;
  readonly fate: boolean;
}

export interface CallExpression extends Runnable {
  readonly kind: 'call';
  /** Its working, given that of its arguments. Without it, the working has only its value. */
  tell?(facts: Facts, told: (part: Expression) => string, value: string): string;
}

export type Expression =
  | DiceExpression
  | CallExpression
  | (Runnable &
      (
        | { readonly kind: 'literal'; readonly value: Value }
        | { readonly kind: 'name'; readonly name: Name }
        | { readonly kind: 'not' | 'minus'; readonly of: Expression }
        | {
            readonly kind: 'binary';
            readonly operator: Operator;
            readonly left: Expression;
            readonly right: Expression;
          }
        | {
            readonly kind: 'if';
            readonly test: Expression;
            readonly yes: Expression;
            readonly no: Expression;
          }
      ));

/** A formula that passed its checks, and still cannot be worked out. It refuses the one action. */
export const failure = (what: string): Refusal =>
  new Refusal('against-rules', `The rules cannot be worked out here: ${what}. The GM can mend the ruleset.`);
