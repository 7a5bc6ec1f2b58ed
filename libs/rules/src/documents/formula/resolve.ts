// Looks up a formula's names, and checks that its parts fit together.
import { DOCUMENT_LIMITS, type Formula } from '@spellstream/protocol';
import {
  TYPE_WORDS,
  type DiceExpression,
  type Expression,
  type Name,
  type Type,
  type Typed,
} from './expression.js';
import { binary, constant, minus, named, not } from './operators.js';
import {
  Mistake,
  explosionProblem,
  isComparison,
  parseFormula,
  type DiceSyntax,
  type Syntax,
} from './syntax.js';
import { thrownOf } from './values.js';

export interface FunctionDefinition {
  /** For completion: "min(a, b, …)". */
  readonly usage: string;
  readonly about: string;
  readonly args: readonly [least: number, most: number];
  make(args: readonly Syntax[], resolver: Resolver): Expression;
}

/** What a formula may name in one place. */
export interface Vocabulary {
  /** Throws a `Mistake` for a name that the document has, but not here. */
  find(name: string): Name | undefined;
  names(): string[];
  readonly functions: ReadonlyMap<string, FunctionDefinition>;
  /** Why this cannot be read here, if it cannot. */
  forbids(use: string): string | undefined;
}

const SUM = { of: 'sum' } as const;

const isNumeric = ({ type }: Typed): boolean => type === 'number' || type === 'flag';

/** One formula, or all those of one template. */
export class Resolver {
  /** In the order in which they are thrown. */
  readonly dice: DiceExpression[] = [];
  readonly uses = new Set<string>();
  size = 0;

  constructor(readonly vocabulary: Vocabulary) {}

  formula(formula: Formula, wanted?: Type): Expression {
    const text = String(formula);
    if (text.length > DOCUMENT_LIMITS.formulaLength)
      throw new Mistake(
        `A formula has at most ${DOCUMENT_LIMITS.formulaLength} characters. Name a part of it first.`,
      );
    const syntax = parseFormula(text);
    const expression = wanted ? this.as(wanted, syntax) : this.any(syntax);
    if (this.size > DOCUMENT_LIMITS.formulaParts)
      throw new Mistake('With the figures that it reads, this formula is too long. Simplify them.');
    return expression;
  }

  as(wanted: Type, syntax: Syntax): Expression {
    const expression = this.any(syntax);
    if (expression.type === wanted || (isNumeric(expression) && isNumeric({ type: wanted })))
      return expression;
    const what = syntax.kind === 'name' ? `“${syntax.name}”` : 'This';
    throw new Mistake(
      `${what} is ${TYPE_WORDS[expression.type]}, where ${TYPE_WORDS[wanted]} is needed.`,
      syntax.at,
    );
  }

  use(use: string, what: string, at: number): void {
    const why = this.vocabulary.forbids(use);
    if (why) throw new Mistake(`${what} cannot be used here: ${why}.`, at);
    this.uses.add(use);
  }

  any(syntax: Syntax): Expression {
    this.size++;
    switch (syntax.kind) {
      case 'literal':
        return literal(syntax.value, syntax.at);
      case 'name':
        return this.name(syntax.name, syntax.at);
      case 'not':
        return not(this.as('flag', syntax.of));
      case 'minus':
        return minus(this.as('number', syntax.of));
      case 'dice':
        return this.throw(syntax);
      case 'call':
        return this.call(syntax);
      case 'binary': {
        const { operator } = syntax;
        if (
          isComparison(operator) &&
          syntax.left.kind === 'binary' &&
          !syntax.left.bracketed &&
          isComparison(syntax.left.operator)
        )
          throw new Mistake('Compare two things at a time, as in “x > 1 and x < 5”.', syntax.right.at);
        if (operator === '&') return binary(operator, this.any(syntax.left), this.any(syntax.right));
        if (operator === '=' || operator === '!=')
          return binary(operator, ...this.alike(syntax.left, syntax.right));
        const type = operator === 'and' || operator === 'or' ? 'flag' : 'number';
        return binary(operator, this.as(type, syntax.left), this.as(type, syntax.right));
      }
    }
  }

  name(written: string, at: number): Expression {
    const name = this.vocabulary.find(written);
    if (!name) {
      const isFunction = this.vocabulary.functions.get(written);
      const hint = isFunction ? ` Write ${isFunction.usage}.` : didYouMean(written, this.vocabulary.names());
      throw new Mistake(`“${written}” is not a name here.${hint}`, at);
    }
    for (const use of name.uses) this.use(use, `“${written}”`, at);
    this.size += name.size ?? 0;
    return named(name);
  }

  /** Beside a choice, one of its options needs no quotation marks. */
  private alike(first: Syntax, second: Syntax): [Expression, Expression] {
    const left = this.any(first);
    const { options } = left;
    const isBare =
      second.kind === 'name' &&
      options &&
      (options.includes(second.name) || !this.vocabulary.find(second.name));
    const word = isBare
      ? second.name
      : second.kind === 'literal' && options
        ? String(second.value)
        : undefined;
    if (word !== undefined && word !== '' && !options!.includes(word))
      throw new Mistake(`“${word}” is not one of the options, which are: ${options!.join(', ')}.`, second.at);
    if (left.type === 'list' || left.type === 'scores')
      throw new Mistake(`This is ${TYPE_WORDS[left.type]}, which cannot be compared.`, first.at);
    return [left, word === undefined ? this.as(left.type, second) : literal(word, second.at)];
  }

  private throw(syntax: DiceSyntax & { at: number }): Expression {
    const { at, explodesFrom: from, fate } = syntax;
    this.use('dice', 'Dice', at);
    const within = (part: Syntax, least: number, most: number, what: string): Expression => {
      if (part.kind === 'literal' && !(Number(part.value) >= least && Number(part.value) <= most))
        throw new Mistake(`${what} must be from ${least} to ${most}.`, at);
      return this.as('number', part);
    };
    const { diceInPool, sides } = DOCUMENT_LIMITS;
    const digits = !syntax.count && syntax.sides.kind === 'literal' && syntax.sides.value === 66;
    if (from && (digits || fate)) throw new Mistake(`A ${fate ? 'Fate die' : 'd66'} cannot explode.`, at);
    const count = syntax.count ? within(syntax.count, 0, diceInPool, 'The number of dice') : literal(1, at);
    const faces = digits
      ? literal(6, at)
      : within(syntax.sides, from ? 2 : 1, sides, 'The sides of this die');
    if (from?.kind === 'literal' && faces.kind === 'literal') {
      const problem = explosionProblem(Number(faces.value), Number(from.value));
      if (problem) throw new Mistake(`A ${problem}.`, at);
      within(from, 2, Number(faces.value), 'The face that explodes');
    }
    const dice: DiceExpression = {
      kind: 'dice',
      type: 'number',
      run: (facts) => thrownOf(dice, facts).read(SUM),
      hasDice: true,
      count,
      sides: faces,
      keep: syntax.keep && {
        end: syntax.keep.end,
        count: within(syntax.keep.count, 1, diceInPool, 'The number kept'),
      },
      explodesFrom: from === syntax.sides ? faces : from && this.as('number', from),
      digits,
      fate,
    };
    this.dice.push(dice);
    return dice;
  }

  private call({ name, args, at }: Syntax & { kind: 'call' }): Expression {
    const { functions } = this.vocabulary;
    const definition = functions.get(name) ?? functions.get(name.toLowerCase());
    if (!definition) {
      const hint = this.vocabulary.find(name)
        ? ' To multiply, put * before the bracket.'
        : didYouMean(name, [...functions.keys()]);
      throw new Mistake(`“${name}” is not a function or a lookup.${hint}`, at);
    }
    const [least, most] = definition.args;
    if (args.length < least || args.length > most)
      throw new Mistake(`Write this as ${definition.usage}.`, at);
    return definition.make(args, this);
  }
}

function literal(value: number | string | boolean, at: number): Expression {
  if (typeof value === 'string') return constant('text', value, [value]);
  if (typeof value === 'boolean') return constant('flag', value);
  if (value > DOCUMENT_LIMITS.number) throw new Mistake('A number may be a billion at most.', at);
  if (!Number.isInteger(value))
    throw new Mistake('Use whole numbers. For one and a half times, write * 3 / 2.', at);
  return constant('number', value);
}

const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');

/** The name that differs by its capitals, by the order of its letters, or by one letter. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const a = typed.toLowerCase();
  const near = names.find((name) => {
    const b = name.toLowerCase();
    if (Math.abs(a.length - b.length) > 1) return false;
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const rest = (word: string, other: string): string =>
      word.slice(word.length >= other.length ? at + 1 : at);
    return lettersOf(a) === lettersOf(b) || (a.length > 2 && rest(a, b) === rest(b, a));
  });
  return near === undefined ? '' : ` Did you mean “${near}”?`;
}
