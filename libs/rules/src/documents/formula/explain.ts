// The working behind a number, written from its formula: "d20 12 + skill 3 − difficulty 10 = 5".
import { facesInWords, notationOf } from '../../pools.js';
import type { Term } from '../../working.js';
import { inWords, thrownOf } from './values.js';
import type { Expression, Facts, Local, Thrown, Value } from './expression.js';
import { named } from './operators.js';
import { isComparison, precedenceOf, type Comparison } from './syntax.js';

const LONGEST = 1000;
const SIGNS = { '*': '×', '/': '÷', mod: 'mod', '^': '^' } as const;
const PARTS = [
  'half',
  ...'third quarter fifth sixth seventh'.split(' ').map((part) => `a ${part} of`),
  'an eighth of',
  'a ninth of',
  'a tenth of',
];

/** What is said when it holds, and when it does not. */
export const COMPARISON_WORDS: Record<Comparison, readonly [string, string]> = {
  '=': ['is', 'is not'],
  '!=': ['is not', 'is'],
  '<': ['is under', 'is at least'],
  '<=': ['is at most', 'is over'],
  '>': ['is over', 'is at most'],
  '>=': ['is at least', 'is under'],
};

export function throwInWords({ pool, dice = [] }: Thrown, total: string): string {
  return dice.length === 1 ? `${notationOf(pool)} ${total}` : `${facesInWords(pool, dice)}: ${total}`;
}

/** A figure without a label, or a choice, is told as what it comes down to. */
function reduced(expression: Expression, facts: Facts): Expression {
  if (expression.kind === 'if')
    return reduced(facts.decide(expression.test.run(facts)) ? expression.yes : expression.no, facts);
  if (expression.kind !== 'name') return expression;
  const { label, formula, ifChanged } = expression.name;
  const changed = ifChanged?.(facts);
  if (changed) return named(changed);
  return label === undefined && formula ? reduced(formula, facts) : expression;
}

interface Signed {
  readonly sign: number;
  readonly term: Expression;
  readonly value: Value;
}

/** The terms of a sum, with its brackets and minus signs opened. */
function signedTerms(given: Expression, facts: Facts, sign = 1, terms: Signed[] = []): Signed[] {
  const term = reduced(given, facts);
  if (term.kind === 'minus') return signedTerms(term.of, facts, -sign, terms);
  if (term.kind === 'binary' && (term.operator === '+' || term.operator === '-')) {
    signedTerms(term.left, facts, sign, terms);
    return signedTerms(term.right, facts, term.operator === '+' ? sign : -sign, terms);
  }
  terms.push({ sign, term, value: facts.decide(term.run(facts)) });
  return terms;
}

/** Only in play, where every value is decided. */
export class Explanation {
  /** The working of the rolls and the like that it has named. */
  private readonly asides: string[] = [];

  constructor(private readonly facts: Facts) {}

  static of(expression: Expression, facts: Facts): string[] {
    return new Explanation(facts).sentences(expression);
  }

  /** For a value that a step names. */
  static ofNamed(expression: Expression, facts: Facts): Pick<Local, 'working' | 'isTerm'> {
    const explanation = new Explanation(facts);
    const terms = explanation.worthTelling(expression);
    return {
      working: joinWorking(explanation.sentences(expression, terms)),
      isTerm: explanation.isTerm(terms),
    };
  }

  /** For the one table routine, which adds terms to its die. */
  terms(expression: Expression): Term[] {
    return signedTerms(expression, this.facts).map(({ sign, term, value }) => [
      this.label(term),
      sign * Number(value),
    ]);
  }

  private sentences(expression: Expression, terms?: readonly Signed[]): string[] {
    const words = expression.type === 'flag' ? this.verdict(expression) : this.withTotal(expression, terms);
    return [...this.asides, words];
  }

  /** Whether their working is no more than a name or dice, and a number. */
  private isTerm(terms: readonly Signed[]): boolean {
    return terms.length === 1 && terms[0]!.sign > 0 && this.isShort(terms[0]!.term);
  }

  private isShort(term: Expression): boolean {
    return term.kind !== 'binary' || this.fraction(term) !== undefined;
  }

  private value(expression: Expression): Value {
    return this.facts.decide(expression.run(this.facts));
  }

  private worthTelling(expression: Expression): Signed[] {
    const terms = signedTerms(expression, this.facts);
    return terms.length === 1
      ? terms
      : terms.filter(({ term, value }, i) => i === 0 || term.hasDice || Number(value) !== 0);
  }

  private withTotal(
    expression: Expression,
    terms: readonly Signed[] = this.worthTelling(expression),
  ): string {
    const { term, value } = terms[0]!;
    // A track's own line shows which way it moved.
    if (terms.length === 1 && this.isShort(term)) return this.term(term, value);
    return `${this.sum(terms)} = ${inWords(this.value(expression))}`;
  }

  private sum(terms: readonly Signed[]): string {
    const told = terms.map(({ sign, term, value }, i) => {
      if (i === 0) return `${sign < 0 ? '−' : ''}${this.term(term, value)}`;
      return Number(value) < 0 && term.kind === 'name' && !term.hasDice
        ? ` ${sign < 0 ? '+' : '−'} ${this.label(term)} ${-Number(value)}`
        : ` ${sign < 0 ? '−' : '+'} ${this.term(term, value)}`;
    });
    return told.join('');
  }

  private label(term: Expression): string {
    if (term.kind === 'name') return term.name.label ?? '';
    return this.fraction(term) ?? (term.kind === 'literal' ? 'modifier' : `(${this.term(term)})`);
  }

  /** "a third of the cost", for `cost / 3`. */
  private fraction(term: Expression): string | undefined {
    if (term.kind !== 'binary' || term.operator !== '/') return undefined;
    const left = reduced(term.left, this.facts);
    const part = PARTS[Number(this.value(term.right)) - 2];
    return part && left.kind === 'name' && !left.hasDice ? `${part} the ${left.name.label}` : undefined;
  }

  private term(term: Expression, comesTo = this.value(term)): string {
    const value = inWords(comesTo);
    switch (term.kind) {
      case 'dice':
        return throwInWords(thrownOf(term, this.facts), value);
      case 'name': {
        const local = term.name.local === undefined ? undefined : this.facts.locals.get(term.name.local);
        if (local?.working && local.isTerm && local.thrown) return local.working;
        if (local?.working && !local.isTerm) this.asides.push(local.working);
        return term.type === 'text' ? term.name.label! : `${term.name.label} ${value}`;
      }
      case 'call':
        return term.tell?.(this.facts, (part) => this.sum(this.worthTelling(part)), value) ?? value;
      case 'binary': {
        const fraction = this.fraction(term);
        if (fraction) return `${fraction} ${value}`;
        if (!(term.operator in SIGNS)) return value;
        const sign = SIGNS[term.operator as keyof typeof SIGNS];
        const least = precedenceOf(term.operator);
        return `${this.factor(term.left, least)} ${sign} ${this.factor(term.right, least + 1)}`;
      }
      default:
        return value;
    }
  }

  private factor(given: Expression, least: number): string {
    const part = reduced(given, this.facts);
    const terms = this.worthTelling(part);
    const isLoose = part.kind === 'binary' && precedenceOf(part.operator) < least && !this.isTerm(terms);
    return isLoose ? `(${this.sum(terms)})` : this.sum(terms);
  }

  /** One side of a comparison, which keeps its minus sign. */
  private compared(side: Expression): string {
    if (side.type === 'text') return this.term(reduced(side, this.facts));
    const terms = this.worthTelling(side);
    return terms.length === 1 && this.isShort(terms[0]!.term) ? this.sum(terms) : this.withTotal(side, terms);
  }

  /** A true statement of why it holds, or why it does not. */
  private verdict(given: Expression): string {
    const expression = reduced(given, this.facts);
    const holds = Boolean(this.value(expression));
    if (expression.kind === 'not') return this.verdict(expression.of);
    if (expression.type !== 'flag') return this.withTotal(expression);
    if (expression.kind === 'name') {
      const { working } = this.facts.locals.get(expression.name.local ?? '') ?? {};
      return working ?? `${expression.name.label}: ${inWords(holds)}`;
    }
    if (expression.kind !== 'binary') return this.term(expression);
    const { operator, left, right } = expression;
    if (isComparison(operator)) {
      return `${this.compared(left)} ${COMPARISON_WORDS[operator][holds ? 0 : 1]} ${this.compared(right)}`;
    }
    const settles = (part: Expression): boolean => Boolean(this.value(part)) === (operator === 'or');
    if (settles(left)) return this.verdict(left);
    return settles(right) ? this.verdict(right) : `${this.verdict(left)}, and ${this.verdict(right)}`;
  }
}

/** A sentence that another already holds goes unsaid. */
export function joinWorking(sentences: readonly string[]): string | undefined {
  const isNews = (one: string, at: number): boolean =>
    one !== '' &&
    sentences.indexOf(one) === at &&
    !sentences.some((other) => other.length > one.length && other.includes(`${one} `));
  const working = sentences.length === 1 ? sentences[0]! : sentences.filter(isNews).join('; ');
  return working.length > LONGEST ? `${working.slice(0, LONGEST)}…` : working || undefined;
}
