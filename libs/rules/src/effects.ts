import { LIMITS, Refusal, sameName, type EffectRef, type Values } from '@spellstream/protocol';
import { digest, effectId, type Target } from './ids.js';
import { declared } from './rulebook.js';
import type { Audience, Caster, Effect, Sighting, Working } from './state.js';
import type { Turn, Who } from './turn.js';

export interface NewEffect extends Working {
  kind: string;
  /** Without it the effect lasts until it is ended. */
  seconds?: number | null;
  /** `felt` shows the effect but not how long it lasts. Open by default, outside `secretly`. */
  secrecy?: 'open' | 'felt' | 'secret';
  /** Follows the kind's title: "Maintaining: Light". */
  label?: string;
  /** One effect for each key, such as one for each halved stat. */
  key?: string;
  amount?: number;
  data?: Values;
}

export const on = (who: Who): Target => ({ caster: who.id });

export const refTo = ({ id, kind, title, caster, place }: Effect): EffectRef => ({
  effect: id,
  kind,
  title,
  caster,
  place,
});

export const findEffect = (turn: Turn, target: Target, kind: string, key?: string): Effect | undefined =>
  turn.state.effects.get(effectId(kind, target, key));

export function startEffect(turn: Turn, target: Target, effect: NewEffect): void {
  const { kind, seconds = null, label, amount, data, working, secretWorking } = effect;
  const { secrecy = turn.inSecret ? 'secret' : 'open' } = effect;
  const definition = turn.rulebook.effect(kind);
  const id = effectId(
    kind,
    target,
    effect.key ?? (definition?.separate ? ownKey(turn, target, kind) : undefined),
  );
  if (turn.state.effects.size >= LIMITS.effects && !turn.state.effects.has(id)) {
    throw new Refusal(
      'against-rules',
      `A campaign holds at most ${LIMITS.effects} effects. The GM must end some.`,
    );
  }
  const title = `${definition?.title ?? kind}${label === undefined ? '' : `: ${label}`}`;
  const shown = secrecy === 'secret' ? undefined : secrecy;
  turn.emit(
    { type: 'EffectStarted', effect: id, kind, title, ...target, seconds, shown, amount, data },
    { seen: shown ? 'open' : 'secret', working, secretWorking },
  );
  if (target.caster === undefined || definition?.masks === undefined) return;
  if (shown) learnTruth(turn, id, target.caster);
  else if (definition.masks in turn.caster(target.caster).tracks) {
    turn.emit(
      { type: 'BeliefFormed', caster: target.caster, track: definition.masks, effect: id },
      { seen: 'secret' },
    );
  }
}

/** On the place where a caster stands. Where only hidden casters stand it is secret, or it would give them away. */
export function startEffectAround(turn: Turn, who: Who, effect: NewEffect): void {
  const { place } = turn.caster(who.id);
  const watched = [...turn.state.casters.values()].some((one) => !one.hidden && sameName(one.place, place));
  startEffect(turn, { place }, watched ? effect : { ...effect, secrecy: 'secret' });
}

export function endEffect(turn: Turn, effect: Effect, at = turn.state.clock): void {
  if (effect.caster !== undefined) learnTruth(turn, effect.id, effect.caster);
  turn.emit({ type: 'EffectEnded', ...refTo(effect) }, witnesses(effect.sightings));
  turn.rulebook.effect(effect.kind)?.ended?.(turn, effect, at);
}

export function easeEffect(turn: Turn, effect: Effect, amount: number): void {
  turn.emit({ type: 'EffectEased', ...refTo(effect), amount }, witnesses(effect.sightings));
}

/** Those who know of an effect are told what becomes of it. */
export function witnesses(sightings: readonly Sighting[]): Audience {
  if (sightings.some(({ seat }) => seat === undefined)) return { seen: 'open' };
  const seats = sightings.flatMap(({ seat }) => seat ?? []);
  return seats.length > 0 ? { seen: 'secret', seats } : { seen: 'secret' };
}

export const toSeat = (seat: string | undefined): Audience =>
  seat === undefined ? { seen: 'open' } : { seen: 'gm', seats: [seat] };

/** Ends the false belief that an effect caused, for one seat or for everyone. */
export function learnTruth(turn: Turn, effect: string, caster: string, seat?: string): void {
  const { belief } = turn.caster(caster);
  if (belief?.effect !== effect || (seat !== undefined && belief.knownTo.includes(seat))) return;
  turn.emit({ type: 'TruthLearned', caster, track: belief.track, seat }, toSeat(seat));
}

export function whatBlocksCasting(turn: Turn, caster: Caster): Effect | undefined {
  const ownKinds = turn.rulebook.ruleset(caster.ruleset).effects;
  for (const effect of turn.state.effects.values()) {
    if (!turn.rulebook.effect(effect.kind)?.blocksCasting) continue;
    const onThePlace =
      declared(ownKinds, effect.kind) && effect.id === effectId(effect.kind, { place: caster.place });
    if (effect.caster === caster.id || onThePlace) return effect;
  }
  return undefined;
}

/** Counts only effects of the same kind and target, so that the key hints at no other row. */
function ownKey(turn: Turn, target: Target, kind: string): string | undefined {
  // A place keeps one effect of a kind, so that its id can follow the place's name.
  if (target.caster === undefined) return undefined;
  const earlier = turn.events.filter(
    (e) => e.type === 'EffectStarted' && e.kind === kind && e.caster === target.caster,
  );
  return digest(`${earlier.length}/${turn.action}`);
}
