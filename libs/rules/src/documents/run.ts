import { Refusal, type Values } from '@spellstream/protocol';
import { conditionOf } from '../conditions.js';
import { effectsOn } from '../effect-index.js';
import { isOn } from '../effect-identity.js';
import { Undecided, type Maybe } from '../odds/undecided.js';
import type { CasterRef, SpellNow, Turn } from '../ruleset.js';
import type { CampaignState, Caster, Effect } from '../state.js';
import { failure, type Expression, type Facts, type Local, type Thrown } from './formula/expression.js';
import type { Action, Running, Start } from './program.js';

/** In parts of formulas, over all that one command runs. A step counts as ten. */
const MOST_WORK = 2_000_000;
export const WORK_OF_A_STEP = 10;
/** As much as one fork costs the odds. */
const WORK_OF_A_FORK = 100;
/** With secrets, steps are also worked out as players know them, and then run again for their working. */
const PASSES_WITH_SECRETS = 3;
const DEEPEST = 12;

const NO_EFFECTS: readonly Effect[] = [];

const placeEffects = new WeakMap<CampaignState['effects'], Effect[]>();

export function effectsAround(turn: Turn, who: CasterRef): readonly Effect[] {
  const { effects } = turn.state;
  if (effects.size === 0) return NO_EFFECTS;
  if (!placeEffects.has(effects))
    placeEffects.set(
      effects,
      [...effects.values()].filter(({ place }) => place !== undefined),
    );
  const { place } = turn.caster(who.id);
  return [
    ...effectsOn(turn, who),
    ...placeEffects
      .get(effects)!
      .filter(
        (effect) =>
          (conditionOf(effect) ?? turn.rulebook.effect(effect.kind)?.on === 'place') &&
          isOn(effect, { place }),
      ),
  ];
}

const NO_LOCALS = new Map<string, Local>();

/** For a formula outside any steps, which has no dice. */
export const factsOf = (
  caster: Caster,
  effects: readonly Effect[],
  house: Values,
  more?: Partial<Facts>,
): Facts => ({
  caster,
  effects,
  house,
  input: {},
  locals: NO_LOCALS,
  decide: <T>(value: Maybe<T>) => value as T,
  ...more,
});

export const factsIn = (turn: Turn, caster: Caster, more?: Partial<Facts>): Facts =>
  factsOf(caster, effectsAround(turn, caster), turn.state.house, more);

/** `Running` says what each member is. */
export class Run implements Running {
  locals: Map<string, Local>;
  readonly thrown = new Map<Expression, Thrown>();
  readonly reasons: Running['reasons'] = [];
  readonly input: Values;
  readonly line: Running['line'];
  readonly trail: readonly string[];
  readonly before?: Facts;

  constructor(
    readonly action: Action,
    { input = {}, locals, line, trail = [], before }: Start,
  ) {
    this.input = input;
    this.locals = new Map(locals);
    this.line = line;
    this.trail = trail;
    this.before = before;
  }

  get caster(): Caster {
    return this.action.turn.caster(this.action.who.id);
  }

  get effects(): readonly Effect[] {
    return effectsAround(this.action.turn, this.action.who);
  }

  get house(): Values {
    return this.action.turn.state.house;
  }

  get spell(): SpellNow | undefined {
    const { turn, who, spell } = this.action;
    return spell === undefined ? undefined : turn.spell(who, spell);
  }

  get worked(): boolean {
    return this.action.headline?.outcome === 'success';
  }

  get deferred(): Action['deferred'] {
    return this.action.deferred;
  }

  decide<T>(value: Maybe<T>): T {
    return value instanceof Undecided ? this.action.turn.dice.trial!.unknowns!.decide(value) : value;
  }

  spend(work: number): void {
    const { turn, secrets } = this.action;
    turn.dice.trial?.spend(work / WORK_OF_A_FORK);
    if ((turn.work += secrets ? PASSES_WITH_SECRETS * work : work) > MOST_WORK)
      throw new Refusal('too-large', 'The rules take too many steps over this. Do it in smaller parts.');
  }

  enter(block: string, start: Start = {}): void {
    runBlock(this.action, block, start);
  }
}

/** A block never sets itself off again, so a track's steps may change that very track. */
export function runBlock(action: Action, id: string, start: Start): void {
  const { program, running } = action;
  const block = program.blocks.get(id);
  if (!block || running.includes(id)) return;
  if (running.length >= DEEPEST) throw failure(`more than ${DEEPEST} rows and tracks set one another off`);
  running.push(id);
  block(new Run(action, start));
  running.pop();
}
