// One place in a document: what its formulas may read, and how they are made ready to run.
import { wordsOfKey, type DocumentPath, type Formula } from '@spellstream/protocol';
import type { Maybe } from '../odds/undecided.js';
import type { Declarations } from './declarations.js';
import type { DiceNames, DieUse } from './dice-names.js';
import { constant } from './formula/operators.js';
import { asNumber } from './formula/values.js';
import {
  BLANKS,
  TYPE_WORDS,
  type DiceExpression,
  type Facts,
  type Name,
  type Type,
  type Typed,
  type Value,
} from './formula/expression.js';
import { Resolver, type FunctionDefinition, type Vocabulary } from './formula/resolve.js';
import { Mistake } from './formula/syntax.js';
import { fill, resolveKey, resolveTemplate, type KeyChoice } from './formula/template.js';
import type { Names } from './names.js';
import type { Running } from './program.js';
import type { References } from './references.js';
import type { Resolved } from './resolved.js';
import { throwDice } from './throw-dice.js';

/** What all the scopes of one document share. */
export interface Shared {
  readonly declarations: Declarations;
  readonly names: Names;
  readonly functions: ReadonlyMap<string, FunctionDefinition>;
  readonly dice: DiceNames;
  readonly references: References;
  /** Whether anything depends on which effects there are. */
  readsEffects: boolean;
  /** Called for each formula, for completion. */
  readonly visit?: (path: DocumentPath, vocabulary: Vocabulary) => void;
}

const WHY_NOT = {
  caster: 'this reads only the dice and the house rules',
  spell: 'there is no spell in hand',
  book: 'there is no spell in hand',
  dice: 'roll them in a step, and give them a name',
  effects: 'that depends on effects. Use a plain number such as sheet.level, or move this to a step',
  counters: 'a counter is private. Use a track that is never shown',
  outcome: 'there is no outcome',
  before: 'it is only for the steps after an edit',
  words: 'it is only for words in braces',
} as const;

export type Offer = keyof typeof WHY_NOT;

export interface Place {
  readonly offers: readonly Offer[];
  /** The part of the document that it is in, as `References` knows it. */
  readonly owner: string;
  /** What its steps are. Only the first three may refuse. */
  readonly within?: 'cast' | 'ability' | 'answer' | 'row';
  readonly secret?: boolean;
  readonly timed?: boolean;
  /** In a track's own formulas, its name is that of the sheet's field. */
  readonly own?: string;
}

export interface Compiled extends Resolved {
  readonly dice: readonly DiceExpression[];
  /** Throws its dice first, whichever way its tests go. */
  run(run: Running): Maybe<Value>;
}

export type Words = (facts: Facts) => string;

export class Scope implements Vocabulary {
  /** All that its formulas have read. */
  readonly uses = new Set<string>();
  /** Some die may have been rolled by now. */
  hasRolled = false;

  constructor(
    readonly shared: Shared,
    readonly place: Place,
    public locals = new Map<string, Name>(),
    private readonly outer?: Scope,
  ) {}

  get functions(): Vocabulary['functions'] {
    return this.shared.functions;
  }

  /** Its names do not outlive it. */
  inner(changes: Partial<Place> = {}): Scope {
    const scope = new Scope(this.shared, { ...this.place, ...changes }, new Map(this.locals), this);
    scope.hasRolled = this.hasRolled;
    return scope;
  }

  problem(path: DocumentPath, problem: string): undefined {
    return this.shared.declarations.problems.add(path, problem);
  }

  offers(offer: Offer): boolean {
    return this.place.offers.includes(offer);
  }

  forbids(use: string): string | undefined {
    const offer = use.split('.')[0] as Offer;
    return Object.hasOwn(WHY_NOT, offer) && !this.offers(offer) ? WHY_NOT[offer] : undefined;
  }

  find(written: string): Name | undefined {
    const { names } = this.shared;
    if (written.startsWith('before.')) {
      const name = names.find(written.slice('before.'.length));
      return (
        name && {
          ...name,
          label: `earlier ${name.label ?? 'figure'}`,
          uses: [...name.uses, 'before'],
          read: (facts) => name.read(facts.before ?? facts),
        }
      );
    }
    return (
      this.locals.get(written) ??
      (written === this.place.own ? names.find(`sheet.${written}`) : undefined) ??
      names.find(written)
    );
  }

  names(): string[] {
    const all = this.shared.names.all();
    return [
      ...new Set([
        ...this.locals.keys(),
        ...all,
        ...(this.offers('before') ? all.map((name) => `before.${name}`) : []),
      ]),
    ];
  }

  /** Where it was not reached, it is whatever had its name before, or blank. */
  define(key: string, { type, options, hasDice }: Typed, path: DocumentPath, label?: string): void {
    const earlier = this.locals.get(key);
    if (earlier && earlier.type !== type)
      this.problem(
        path,
        `“${key}” is already ${TYPE_WORDS[earlier.type]}, and cannot become ${TYPE_WORDS[type]}.`,
      );
    const shadowed = earlier ?? this.shared.names.find(key);
    const under =
      shadowed?.type === type && !shadowed.uses.some((use) => this.forbids(use)) ? shadowed : undefined;
    this.locals.set(key, {
      type,
      options: under ? under.options && options && [...new Set([...under.options, ...options])] : options,
      hasDice: hasDice || earlier?.hasDice,
      label: label ?? earlier?.label ?? wordsOfKey(key),
      about: hasDice ? 'a roll' : 'named by a step',
      local: key,
      size: under?.size,
      uses: [...new Set([`local.${key}`, ...(under?.uses ?? [])])],
      read: earlier?.read ?? ((facts) => facts.locals.get(key)?.value ?? under?.read(facts)),
    });
  }

  refersTo(part: string, secret = this.place.secret ?? false): void {
    this.shared.references.add(this.place.owner, part, secret);
  }

  /** `die` names any dice that it has. */
  formula(formula: Formula, path: DocumentPath, type?: Type, die: Partial<DieUse> = {}): Compiled {
    const blank = constant(type ?? 'number', BLANKS[type ?? 'number']);
    const [expression, { dice, uses, size }] = this.resolving(
      path,
      (resolver) => resolver.formula(formula, type),
      blank,
    );
    const purposes = dice.map(({ sides }) =>
      this.shared.dice.add({
        ...{ name: 'roll', timed: this.place.timed ?? false, ...die },
        secret: (this.place.secret ?? false) || (die.secret ?? false),
        sides: sides.kind === 'literal' ? Number(sides.value) : undefined,
      }),
    );
    if (dice.length > 0) this.hasRolled = true;
    const valueOf = type === 'number' ? asNumber(expression) : expression.run;
    return {
      ...{ expression, dice, size, uses: [...uses] },
      run(run) {
        // Its working takes longer to write than it takes to work out.
        run.spend(run.action.isTrial ? size : size + size ** 2 / 50);
        for (let i = 0; i < dice.length; i++)
          run.thrown.set(dice[i]!, throwDice(dice[i]!, purposes[i]!(), run));
        return valueOf(run);
      },
    };
  }

  words(template: string, path: DocumentPath): Words {
    const scope = this.inner({ offers: [...this.place.offers.filter((offer) => offer !== 'dice'), 'words'] });
    const [parts, { size }] = scope.resolving(path, (resolver) => resolveTemplate(template, resolver), []);
    return (facts) => {
      (facts as Partial<Running>).spend?.(size);
      return facts.decide(fill(parts, facts));
    };
  }

  key(template: string, path: DocumentPath, known: readonly string[], what: string): KeyChoice | undefined {
    const scope = this.inner({ offers: this.place.offers.filter((offer) => offer !== 'dice') });
    const [choice, { size }] = scope.resolving(
      path,
      (resolver) => resolveKey(template, resolver, known, what),
      undefined,
    );
    return (
      choice && {
        keys: choice.keys,
        choose: (facts) => ((facts as Partial<Running>).spend?.(size), choice.choose(facts)),
      }
    );
  }

  note(use: string): void {
    this.uses.add(use);
    this.outer?.note(use);
  }

  private resolving<T>(path: DocumentPath, work: (resolver: Resolver) => T, otherwise: T): [T, Resolver] {
    this.shared.visit?.(path, this.inner());
    const resolver = new Resolver(this);
    try {
      const resolved = work(resolver);
      for (const use of resolver.uses) {
        this.note(use);
        if (use === 'effects') this.shared.readsEffects = true;
        if (use.includes(':') || use.startsWith('spell.')) this.refersTo(use);
      }
      return [resolved, resolver];
    } catch (thrown) {
      if (!(thrown instanceof Mistake)) throw thrown;
      this.shared.declarations.problems.add(path, thrown.message, thrown.at + 1);
      return [otherwise, new Resolver(this)];
    }
  }
}
