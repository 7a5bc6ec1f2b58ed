// What the compiler of each kind of step is given, and what they have in common.
import {
  DOCUMENT_LIMITS,
  DURATION_UNITS,
  type DocumentPath,
  type Formula,
  type StepKind,
  type StepKinds,
  type Steps,
  type Values,
} from '@spellstream/protocol';
import { Undecided, type Maybe } from '../../odds/undecided.js';
import type { RulingDefinition } from '../../ruleset.js';
import type { Working } from '../../state.js';
import type { Costs } from '../costs.js';
import { Explanation, joinWorking } from '../formula/explain.js';
import type { Expression, Facts } from '../formula/expression.js';
import type { Block, Program, Running } from '../program.js';
import type { Scope, Shared } from '../scope.js';

export interface Compilation extends Shared {
  readonly program: Program;
  readonly blocks: Map<string, Block>;
  readonly rulings: Map<string, { path: DocumentPath; definition?: RulingDefinition }>;
  /** Table → the keys of the rows that it can give. */
  rowsOf(table: string): string[];
  /** What steps read of each table's results. */
  readonly readOfTables: Map<string, Set<string>>;
  /** The keys of the effects that some step gives an amount. */
  readonly effectsWithAmounts: Set<string>;
  /** What spells are lost until, and those that some step regains. */
  readonly losses: { lost: Map<string, DocumentPath>; regained: Set<string> };
  readonly costs: Costs;
  /** How many steps so far will give the tests that led to them as their working. */
  readonly reasonsWanted: number;
  hasSecrets: boolean;
  mayRefuse: boolean;
  steps(steps: Steps | undefined, path: DocumentPath, scope: Scope): Block;
  procedure(key: string, path: DocumentPath, scope: Scope): Block;
}

export type StepCompiler<Kind extends StepKind> = (
  step: StepKinds[Kind],
  path: DocumentPath,
  scope: Scope,
  compilation: Compilation,
) => Block;

export const NOTHING: Block = () => {};

/** Why the step was reached: the tests that read dice, or else the last test. */
export function reasonsOf({ reasons }: Running): string[] {
  const rolled = reasons.filter(({ hasDice }) => hasDice);
  return (rolled.length > 0 ? rolled : reasons.slice(-1)).flatMap(({ sentences }) => sentences);
}

/** A plain number has none. */
export const workingOf = (expression: Expression, run: Running): string[] =>
  (expression.kind === 'minus' ? expression.of : expression).kind === 'literal'
    ? []
    : Explanation.of(expression, run);

/** The working of a step's event: its `because`, or else what the step finds to say. */
export function explaining(
  { because }: { because?: string },
  path: DocumentPath,
  scope: Scope,
): (run: Running, otherwise?: (run: Running) => readonly string[]) => Working {
  const words = because === undefined ? undefined : scope.words(because, [...path, 'because']);
  return (run, otherwise) =>
    run.action.isTrial
      ? {}
      : { working: words ? words(run) || undefined : joinWorking(otherwise?.(run) ?? []) };
}

const LONGEST_CHAIN = 100;

/** For a value that is kept. A long chain of undecided ones would overflow the stack. */
export const kept = <T>(value: Maybe<T>, run: Running): Maybe<T> =>
  value instanceof Undecided && value.depth > LONGEST_CHAIN ? run.decide(value) : value;

export function compileFigures(
  figures: Readonly<Record<string, Formula>> | undefined,
  path: DocumentPath,
  scope: Scope,
): (facts: Facts) => Values | undefined {
  const inner = scope.inner({ offers: scope.place.offers.filter((offer) => offer !== 'dice') });
  const formulas = Object.entries(figures ?? {}).map(
    ([key, formula]) => [key, inner.formula(formula, [...path, 'figures', key])] as const,
  );
  return (facts) =>
    figures && Object.fromEntries(formulas.map(([key, { expression }]) => [key, expression.run(facts)]));
}

const UNITS: Readonly<Record<string, number>> = {
  seconds: 1,
  ...DURATION_UNITS,
  years: 365 * DURATION_UNITS.days,
};

/** Parts "1d4 minutes" into its formula and its unit. "day" alone is one day. */
export function splitDuration(
  text: string,
  path: DocumentPath,
  scope: Scope,
): { count: string; unit: number } | undefined {
  const [, count = '', word = ''] =
    /^(?:(.*\S)\s+)?([a-z]+)$/is.exec(text.slice(0, DOCUMENT_LIMITS.formulaLength)) ?? [];
  const name = word.toLowerCase().replace(/s?$/, 's');
  if (Object.hasOwn(UNITS, name)) return { count: count || '1', unit: UNITS[name]! };
  return scope.problem(
    path,
    `End this with a unit, as in “2 hours”. The units are: ${Object.keys(UNITS).join(', ')}.`,
  );
}

/** In seconds, for a length that has no formula. */
export function fixedDuration(text: string, path: DocumentPath, scope: Scope): number {
  const { count = '1', unit = DURATION_UNITS.days } = splitDuration(text, path, scope) ?? {};
  if (/^[1-9]\d{0,3}$/.test(count)) return Number(count) * unit;
  return scope.problem(path, 'Give a plain number and a unit here, as in “1 hour”.') ?? unit;
}
