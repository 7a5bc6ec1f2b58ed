// The steps that change a number: on a track, a counter, a spell or the sheet.
import { LIMITS, figure, type Amounts, type DocumentPath, type Values } from '@spellstream/protocol';
import { followingMaximums } from '../../commands/tracks.js';
import { Undecided, combine, combineAll, map, type Maybe } from '../../odds/undecided.js';
import type { Working } from '../../state.js';
import { RuleRefusal } from '../act.js';
import { asKnown, believe, believedCount } from '../as-known.js';
import { numberOf } from '../formula/values.js';
import type { Block, Running, Store } from '../program.js';
import type { Scope } from '../scope.js';
import { NOTHING, explaining, kept, workingOf, type Compilation, type StepCompiler } from './context.js';

type Way = 'pay' | 'change' | 'overflow' | 'set';

const valueOf = (store: Store, run: Running): Maybe<number> =>
  run.deferred?.get(store.id) ?? store.stored(run);

function record(store: Store, amount: number, working: Working, isPrice: boolean, { action }: Running): void {
  const { turn, who, spell } = action;
  const { key: track } = store;
  if (amount === 0) return;
  if (store.of === 'counter') return turn.count(who, track, amount);
  if (store.of === 'spell') return turn.changeSpellTrack(who, spell!, track, amount, working);
  // From a secret step, a price must look like any other change.
  const type = isPrice && !turn.inSecret ? 'StrainGained' : 'TrackChanged';
  turn.emit(
    { type, caster: who.id, track, amount },
    turn.inSecret ? { secretWorking: working.working } : working,
  );
}

/** Makes the changes that the odds have put off, before something outside the document reads them. */
export function settle(run: Running, only?: Store): void {
  const { deferred, program } = run.action;
  for (const [id, value] of deferred) {
    const store = program.stores.get(id)!;
    if (only && only !== store) continue;
    deferred.delete(id);
    record(store, run.decide(value) - store.stored(run), {}, false, run);
  }
}

function move(store: Store, way: Way, given: Maybe<number>, working: Working, run: Running): void {
  const { action } = run;
  // The odds tell the least and the most that a cast costs.
  const isPrice = way === 'pay' && store.of === 'track';
  if (isPrice) settle(run, store);
  const now = valueOf(store, run);
  const by =
    way === 'set'
      ? combine(given, now, (to, from) => to - from)
      : way === 'pay' && store.spent
        ? map(given, (price) => -price)
        : given;
  if (
    way === 'pay' &&
    store.spent &&
    action.headline &&
    !action.hasRolled &&
    !action.turn.inSecret &&
    Number(given) > Number(now)
  )
    throw new RuleRefusal(
      'against-rules',
      `${store.label}: this takes ${figure(Number(given))}, and ${run.caster.name} has ${Number(now) || 'none'} left.`,
    );

  const least = store.of === 'counter' ? -LIMITS.trackValue : 0;
  const maximum = way === 'overflow' ? Infinity : store.maximum(run);
  // Stopping short would tell the true value to a caster who is wrong about it.
  const isMistaken = store.of === 'track' && run.caster.belief?.track === store.key;
  const amount = isMistaken
    ? by
    : combineAll([by, now, maximum], ([by, now, most]) =>
        Math.min(Math.max(by!, least - now!), Math.max(0, most! - now!), LIMITS.trackValue),
      );

  const mayDefer =
    !isPrice &&
    !action.turn.dice.trial?.unknowns?.keepsState &&
    (store.of !== 'spell' || run.spell !== undefined);
  if (mayDefer && (amount instanceof Undecided || action.deferred.size > 0)) {
    const next = combine(now, amount, (from, more) =>
      Math.min(Math.max(from + more, least), LIMITS.trackValue),
    );
    action.deferred.set(store.id, kept(next, run));
  } else record(store, run.decide(amount), working, isPrice, run);

  const trigger = `track:${store.key}`;
  if (store.of === 'track' && action.program.blocks.has(trigger) && run.decide(map(amount, Boolean)))
    run.enter(trigger);
}

/** A spell's track is that of the spell in hand. Where there is never one, it is that of every spell. */
function forItsSpells(store: Store, hasSpell: boolean, run: Running, work: () => void): void {
  const { action } = run;
  if (store.of !== 'spell') return work();
  if (hasSpell) return action.spell === undefined ? undefined : work();
  const { turn, who, spell } = action;
  settle(run);
  for (const { name } of turn.spells(who)) {
    action.spell = name;
    run.spend(1);
    work();
    settle(run);
  }
  action.spell = spell;
}

function storeNamed(key: string, path: DocumentPath, scope: Scope): ((run: Running) => Store) | undefined {
  const { names, declarations } = scope.shared;
  const stores = new Map([...names.stores.values()].map((store) => [store.key, store]));
  if (Object.hasOwn(declarations.document.tracks ?? {}, key) && !stores.has(key))
    return scope.problem(
      path,
      `“${key}” is worked out from the rest, so a step cannot change it. An effect can.`,
    );
  if (!stores.has(key) && Object.hasOwn(declarations.sheet, key))
    return scope.problem(
      path,
      `“${key}” is on the sheet, and is not a track. To change the sheet for good, write sheet.${key}.`,
    );
  const choice = scope.key(key, path, [...stores.keys()], 'a track or a counter');
  for (const { of, key } of choice?.keys.map((one) => stores.get(one)!) ?? []) {
    if (of === 'counter') scope.refersTo(`counter:${key}`);
    if (of === 'spell' && scope.offers('spell')) scope.note('spell');
  }
  return choice && ((run) => stores.get(choice.choose(run))!);
}

/** `known` is the amount as players would work it out. */
type Change = (run: Running, amount: Maybe<number>, working: Working, known?: number) => void;

/** `sheet.luck`, or `sheet.abilities.{ability}` for one of some scores. It stays within the field's limits. */
function sheetChange(target: string, way: Way, path: DocumentPath, scope: Scope): Change | undefined {
  const [, key = '', ...rest] = target.split('.');
  const { sheet } = scope.shared.declarations;
  const field = Object.hasOwn(sheet, key) ? sheet[key] : undefined;
  if (
    way === 'pay' ||
    !(field?.kind === 'integer' ? rest.length === 0 : field?.kind === 'map' && rest.length > 0)
  )
    return scope.problem(
      path,
      'Only a number on the sheet can be changed or set, as in sheet.luck or sheet.abilities.Strength.',
    );
  const { min, max } = field as { min: number; max: number };
  const entry = rest.length > 0 ? scope.words(rest.join('.'), path) : undefined;
  return (run, amount, working) => {
    const { turn, who } = run.action;
    const old = run.caster.sheet[key] ?? (field as { default?: number }).default;
    const name = entry?.(run);
    const scores = (old ?? {}) as Values;
    if (name !== undefined && !Object.hasOwn(scores, name)) return;
    const now = Number(name === undefined ? (old ?? 0) : scores[name]);
    const value = run.decide(
      map(amount, (by) => Math.min(Math.max(way === 'set' ? by : now + by, min), max)),
    );
    if (value === now) return;
    settle(run);
    const changed = { [key]: name === undefined ? value : { ...scores, [name]: value } };
    followingMaximums(turn, [run.caster], () =>
      turn.emit({ type: 'CasterUpdated', caster: who.id, sheet: changed }, { seen: 'gm', ...working }),
    );
  };
}

function changeOf(target: string, way: Way, path: DocumentPath, scope: Scope): Change | undefined {
  if (target.startsWith('sheet.')) return sheetChange(target, way, path, scope);
  const storeIn = storeNamed(target, path, scope);
  const hasSpell = scope.offers('spell');
  if (!storeIn) return undefined;
  return (run, amount, working, known) => {
    const { turn, who } = run.action;
    const store = storeIn(run);
    const believed =
      store.of === 'counter' && known !== undefined
        ? known + (way === 'set' ? 0 : believedCount(turn, who, store.key))
        : undefined;
    forItsSpells(store, hasSpell, run, () => move(store, way, amount, working, run));
    if (believed !== undefined) believe(turn, who, store.key, believed);
  };
}

function changing(
  way: Way,
  amounts: Amounts,
  step: { because?: string },
  path: DocumentPath,
  scope: Scope,
): Block {
  const explain = explaining(step, path, scope);
  const changes = Object.entries(amounts).map(([target, written]): Block => {
    const at = [...path, way === 'overflow' ? 'change' : way, target];
    const change = changeOf(target, way, at, scope);
    const formula = scope.formula(written, at, 'number', {
      name: /[\p{L}\d_]+(?=[^.]*$)/u.exec(target)?.[0] ?? 'roll',
    });
    if (!change) return NOTHING;
    return (run) =>
      change(
        run,
        formula.run(run) as Maybe<number>,
        explain(run, () => workingOf(formula.expression, run)),
        asKnown(run, (facts) => numberOf(formula.expression, facts) as number, 0),
      );
  });
  return (run) => {
    for (const change of changes) change(run);
  };
}

export const pay: StepCompiler<'pay'> = (step, path, scope, compilation: Compilation) => {
  compilation.mayRefuse ||=
    !scope.hasRolled && [...compilation.names.stores.values()].some(({ spent }) => spent);
  return changing('pay', step.pay, step, path, scope);
};

export const change: StepCompiler<'change'> = (step, path, scope) =>
  changing(step.overflow ? 'overflow' : 'change', step.change, step, path, scope);

export const set: StepCompiler<'set'> = (step, path, scope) => changing('set', step.set, step, path, scope);

export const restore: StepCompiler<'restore'> = (step, path, scope) => {
  const stores = step.restore.flatMap((key, i) => storeNamed(key, [...path, 'restore', i], scope) ?? []);
  const explain = explaining(step, path, scope);
  const hasSpell = scope.offers('spell');
  return (run) => {
    const { turn, who, secrets } = run.action;
    for (const store of stores.map((storeIn) => storeIn(run))) {
      forItsSpells(store, hasSpell, run, () => move(store, 'set', store.start(run), explain(run), run));
      if (store.of === 'counter' && secrets && !turn.inSecret) believe(turn, who, store.key, 0);
    }
  };
};
