import {
  DOCUMENT_LIMITS,
  keyedRows,
  kindOfStep,
  type DocumentPath,
  type DocumentStep,
  type Steps,
} from '@spellstream/protocol';
import { declared } from '../declared.js';
import { Costs } from './costs.js';
import type { Declarations } from './declarations.js';
import { DiceNames } from './dice-names.js';
import type { Name } from './formula/expression.js';
import { didYouMean } from './formula/resolve.js';
import { Names } from './names.js';
import { functionsOf } from './own-functions.js';
import type { Block, Program } from './program.js';
import { MAIN, References } from './references.js';
import type { Resolve, Resolved, Standing } from './resolved.js';
import { WORK_OF_A_STEP } from './run.js';
import { Scope, type Offer, type Place, type Shared } from './scope.js';
import { NOTHING, type Compilation, type StepCompiler } from './steps/context.js';
import { STEP_COMPILERS } from './steps/index.js';

/** What formulas may read, by where they stand. */
export const OFFERS = {
  /** A gauge is shown to everyone, at any time. */
  gauge: ['caster', 'effects'],
  /** Effects that read one another would multiply their work, in views too. */
  effect: ['caster'],
  spellTrack: ['caster', 'book'],
  figure: ['caster', 'effects', 'counters', 'spell', 'book', 'outcome'],
  caster: ['caster', 'effects', 'counters'],
  spell: ['caster', 'effects', 'counters', 'spell', 'book'],
  steps: ['caster', 'effects', 'counters', 'dice'],
  cast: ['caster', 'effects', 'counters', 'dice', 'spell', 'book', 'outcome'],
} as const satisfies Record<Standing, readonly Offer[]> & Record<string, readonly Offer[]>;

const DEEPEST = 30;

export const AMOUNT: Name = {
  type: 'number',
  label: 'amount',
  about: 'the effect’s amount',
  uses: [],
  read: ({ locals }) => locals.get('amount')?.value,
};

const givesReasons = (step: DocumentStep): boolean =>
  ['outcome', 'status', 'mishap', 'lose'].includes(kindOfStep(step)) && !('because' in step);

/** Checks one document's steps and formulas, and makes them ready to run. `Compilation` says what each member is. */
export class Compiler implements Compilation {
  readonly names: Names;
  readonly functions: Shared['functions'];
  readonly dice = new DiceNames();
  readonly references = new References();
  readonly costs = new Costs();
  readonly blocks = new Map<string, Block>();
  readonly rulings: Compilation['rulings'] = new Map();
  readonly readOfTables = new Map<string, Set<string>>();
  readonly effectsWithAmounts = new Set<string>();
  readonly losses: Compilation['losses'] = { lost: new Map(), regained: new Set() };
  readonly tableRows: ReturnType<typeof keyedRows>;
  readonly proceduresUsed = new Set<string>();
  readonly program: Program;
  reasonsWanted = 0;
  readsEffects = false;
  hasSecrets = false;
  mayRefuse = false;
  /** Set once the document without its secrets has been compiled. */
  open?: Program;
  private stepCount = 0;
  private depth = 0;
  private readonly procedures: string[] = [];

  constructor(
    readonly declarations: Declarations,
    readonly visit?: Shared['visit'],
  ) {
    const { id, document } = declarations;
    this.functions = functionsOf(declarations);
    this.tableRows = keyedRows(document);
    this.names = new Names(declarations, (...given) => this.resolve(...given));
    const [isSecret, open] = [(): boolean => this.hasSecrets, (): Program => this.open ?? this.program];
    this.program = {
      ...{
        id,
        blocks: this.blocks,
        stores: this.names.stores,
        counters: Object.keys(document.counters ?? {}),
      },
      get hasSecrets() {
        return isSecret();
      },
      get open() {
        return open();
      },
    };
    this.names.resolveAll();
  }

  scope(offers: readonly Offer[], place: Partial<Place> = {}): Scope {
    return new Scope(this, { offers, owner: MAIN, ...place });
  }

  rowsOf(table: string): string[] {
    const { exceptions = [] } = this.declarations.document.tables![table]!;
    return [...this.tableRows.get(table)!.map(({ key }) => key), ...exceptions.map(({ row }) => row)];
  }

  /** Compiles steps that something outside them starts, and says whether there are any. */
  block(id: string, steps: Steps | undefined, path: DocumentPath, scope: Scope): boolean {
    this.costs.begin(id, path);
    if (steps?.length) this.blocks.set(id, this.steps(steps, path, scope));
    return this.blocks.has(id);
  }

  steps(steps: Steps = [], path: DocumentPath, scope: Scope): Block {
    if ((this.stepCount += steps.length) > DOCUMENT_LIMITS.steps)
      return (
        scope.problem(
          [],
          `It has too many steps. It may have ${DOCUMENT_LIMITS.steps}, counting a procedure wherever it is used.`,
        ) ?? NOTHING
      );
    if (this.depth >= DEEPEST)
      return scope.problem(path, `Steps may be nested ${DEEPEST} deep at most.`) ?? NOTHING;
    this.costs.add(steps.length);
    this.reasonsWanted += steps.filter(givesReasons).length;
    this.depth++;
    const blocks = steps.map((step, i) =>
      (STEP_COMPILERS[kindOfStep(step)] as StepCompiler<'do'>)(step as never, [...path, i], scope, this),
    );
    this.depth--;
    return (run) => {
      run.spend(WORK_OF_A_STEP * blocks.length);
      for (const block of blocks) if (block(run) === 'stop') return 'stop';
      return undefined;
    };
  }

  procedure(key: string, path: DocumentPath, scope: Scope): Block {
    const { procedures = {} } = this.declarations.document;
    const steps = declared(procedures, key);
    if (this.stepCount > DOCUMENT_LIMITS.steps) return NOTHING;
    if (!steps)
      return (
        scope.problem(
          path,
          `“${key}” is not a procedure of this ruleset.${didYouMean(key, Object.keys(procedures))}`,
        ) ?? NOTHING
      );
    if (this.procedures.includes(key))
      return scope.problem(path, `“${key}” would use itself, and never end.`) ?? NOTHING;
    this.proceduresUsed.add(key);
    scope.refersTo(`procedure:${key}`);
    this.procedures.push(key);
    const block = this.steps(steps, ['procedures', key], scope);
    this.procedures.pop();
    return block;
  }

  private resolve(...[formula, path, standing, { type, own } = {}]: Parameters<Resolve>): Resolved {
    const owner = standing === 'figure' || standing === 'effect' ? `${standing}:${path[1]}` : MAIN;
    const scope = this.scope(OFFERS[standing], { own, owner });
    if (standing === 'effect') scope.locals.set('amount', AMOUNT);
    return scope.formula(formula, path, type);
  }
}
