// What a document does as time passes: rests, timers and effects.
import { DAY, labelOfKey, nightOf, type DocumentEffect, type DocumentNight } from '@spellstream/protocol';
import { declared } from '../declared.js';
import { asBelieved, sight } from '../knowledge.js';
import {
  NIGHT,
  PHASE,
  type EffectDefinition,
  type RechargeDefinition,
  type Ruleset,
  type Turn,
} from '../ruleset.js';
import type { Caster, Effect } from '../state.js';
import { act } from './act.js';
import { AMOUNT, OFFERS, type Compiler } from './compiler.js';
import { switchedOn } from './fields.js';
import { numberOf } from './formula/values.js';
import type { Facts } from './formula/expression.js';
import { effectsAround, factsIn, factsOf } from './run.js';
import { fixedDuration } from './steps/context.js';

export function compileRests(compiler: Compiler): Pick<Ruleset, 'recharge' | 'rests' | 'timers'> {
  const { document, problems } = compiler.declarations;
  const running = (
    block: string,
    ...[steps, path, timed]: [DocumentNight['do'], (string | number)[], boolean?]
  ) =>
    compiler.block(block, steps, path, compiler.scope(OFFERS.steps, { timed }))
      ? { run: (turn: Turn, caster: Caster) => act(turn, compiler.program, caster, { block }) }
      : undefined;
  const night = nightOf(document);
  const { label = 'Rest', gmOnly, oncePerDay, revives, atDawn = 'resting' } = night;
  if (declared(document.rests, NIGHT))
    problems.add(['rests', NIGHT], 'The night’s rest is written under “rest”.');
  const plain = compiler.scope([]);
  return {
    recharge: {
      ...{ label, revives, schedule: () => ({ every: DAY, when: atDawn }) },
      ...switchedOn({ gmOnly, oncePerInterval: oncePerDay }),
      ...recoveryOf(compiler, night),
      ...running(`rest:${NIGHT}`, night.do, Array.isArray(document.rest) ? ['rest'] : ['rest', 'do']),
    },
    rests: Object.fromEntries(
      Object.entries(document.rests ?? {}).map(
        ([key, { label = labelOfKey(key), gmOnly, takes, do: steps }]) => [
          key,
          {
            ...{ label, ...switchedOn({ gmOnly }), ...running(`rest:${key}`, steps, ['rests', key, 'do']) },
            takes: takes === undefined ? undefined : fixedDuration(takes, ['rests', key, 'takes'], plain),
          },
        ],
      ),
    ),
    timers: (document.timers ?? []).flatMap(({ every, recovers, do: steps }, i) => {
      const timer = {
        every: fixedDuration(every, ['timers', i, 'every'], plain),
        ...switchedOn({ recovers }),
      };
      const runs = running(`timer:${i}`, steps, ['timers', i, 'do'], true);
      return runs ? { ...timer, ...runs } : [];
    }),
  };
}

function recoveryOf(compiler: Compiler, { recover }: DocumentNight): Partial<RechargeDefinition> {
  if (!recover) return {};
  const { track, by, chosen, because } = recover;
  const path = ['rest', 'recover'];
  const scope = compiler.scope(OFFERS.caster);
  if (compiler.names.stores.get(`track.${track}`)?.spent !== false)
    scope.problem(
      [...path, 'track'],
      `“${track}” is not a track that fills up. For one that is spent, use a “restore” or “change” step.`,
    );
  const formula = by === undefined ? undefined : scope.formula(by, [...path, 'by'], 'number');
  const words = because === undefined ? undefined : scope.words(because, [...path, 'because']);
  const amountIn = (facts: Facts): number =>
    formula ? Math.max(0, numberOf(formula.expression, facts) as number) : Infinity;
  return {
    track,
    ...switchedOn({ takesAmount: chosen }),
    recover: (turn, caster, times) => times * amountIn(factsIn(turn, caster)),
    rate(turn, caster) {
      const seen = effectsAround(turn, caster).filter((effect) => sight(turn.state, effect, ''));
      const known = factsOf(asBelieved(caster, ''), seen, turn.state.house);
      return words?.(known) ?? (formula ? `a rest, worth ${amountIn(known)}` : 'a full rest');
    },
  };
}

/** The last of each waits until every step that starts it is known. */
export function compileEffects(compiler: Compiler): () => Record<string, EffectDefinition> {
  const { declarations, effectsWithAmounts } = compiler;
  const effects = Object.entries(declarations.document.effects ?? {}).map(
    ([key, effect]) => [key, compileEffect(compiler, key, effect)] as const,
  );
  // Amounts that merged would tell of a secret source.
  const finished = ([key, effect]: (typeof effects)[number]): EffectDefinition =>
    effectsWithAmounts.has(key) ? { ...effect, separate: true } : effect;
  return () => Object.fromEntries(effects.map((one) => [declarations.effectKind(one[0]), finished(one)]));
}

function compileEffect(compiler: Compiler, key: string, effect: DocumentEffect): EffectDefinition {
  const { program, names, declarations } = compiler;
  const { title = labelOfKey(key), text, endsOn, every, blocksCasting, ownSpell } = effect;
  const path = ['effects', key];
  const scopeOf = (timed: boolean) => {
    const scope = compiler.scope(OFFERS.steps, { owner: `effect:${key}`, timed });
    scope.locals.set('amount', AMOUNT);
    return scope;
  };
  const scope = scopeOf(true);
  for (const target of Object.keys(effect.changes ?? {})) {
    const full = names.fullName(target);
    if (full === undefined || names.stores.has(full) || names.find(full)?.type !== 'number')
      scope.problem(
        [...path, 'changes', target],
        `“${target}” is not a number of the sheet or the spell, a figure, or a track that is worked out.`,
      );
  }
  if (endsOn !== undefined && endsOn !== NIGHT && !declared(declarations.document.rests, endsOn))
    scope.problem([...path, 'endsOn'], `“${endsOn}” is not a rest. Write night, or the key of another rest.`);
  if ((every === undefined) !== !effect.do?.length)
    scope.problem(path, 'Steps that run as time passes need both “every” and “do”.');
  const ticks = compiler.block(`tick:${key}`, effect.do, [...path, 'do'], scope);
  const ends = compiler.block(`ended:${key}`, effect.whenEnded, [...path, 'whenEnded'], scopeOf(false));
  compiler.readsEffects ||= ends;
  if (effect.on === 'place' && (ticks || ends))
    scope.problem(path, 'An effect on a place has no caster to run steps for.');

  const run = (block: string, turn: Turn, caster: Caster, { amount = 1 }: Effect): void =>
    act(turn, program, caster, { block, locals: [['amount', { value: amount }]] });
  return {
    title,
    ...switchedOn({ blocksCasting, blocksRecharge: effect.blocksRest, separate: effect.stacks, ownSpell }),
    ...(effect.on === 'place' && { on: 'place' }),
    ...(endsOn !== undefined && { endsOn }),
    ...(text && { detail: () => text }),
    ...(ticks && {
      tick: {
        every: fixedDuration(every ?? 'day', [...path, 'every'], scope),
        phase: PHASE.saves,
        run: (...given) => run(`tick:${key}`, ...given),
      },
    }),
    ...(ends && {
      ended(turn, ended) {
        const caster = turn.state.casters.get(ended.caster ?? '');
        const isSecret = !ended.sightings.some(({ seat }) => seat === undefined);
        if (caster?.ruleset === program.id)
          turn.secretly(isSecret, () => run(`ended:${key}`, turn, caster, ended));
      },
    }),
  };
}
