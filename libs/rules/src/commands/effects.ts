import { Refusal, type AddEffect, type EndEffect, type RetimeEffect } from '@spellstream/protocol';
import { endEffect, on, refTo, startEffect, witnesses } from '../effects.js';
import type { Effect } from '../state.js';
import type { Turn } from '../turn.js';

export const unknownEffect = (id: string): Refusal =>
  new Refusal('not-found', `No effect "${id}" is in force.`);

export function effectInForce(turn: Turn, id: string): Effect {
  const effect = turn.state.effects.get(id);
  if (!effect) throw unknownEffect(id);
  return effect;
}

/** These characters part the pieces of an effect's id. */
export function checkKind(kind: string, path: string): void {
  if (/[:@#]/.test(kind)) throw new Refusal('malformed', `${path} cannot contain ":", "@" or "#".`);
}

export function addEffect(turn: Turn, { kind, caster, place, seconds, secret }: AddEffect): void {
  checkKind(kind, 'kind');
  const effect = { kind, seconds, secrecy: secret ? 'secret' : 'open' } as const;
  if (caster !== undefined && place === undefined) startEffect(turn, on(turn.caster(caster)), effect);
  else if (place !== undefined && caster === undefined) startEffect(turn, { place }, effect);
  else throw new Refusal('malformed', 'Give exactly one of caster and place.');
}

export function endEffectById(turn: Turn, command: EndEffect): void {
  endEffect(turn, effectInForce(turn, command.effect));
}

export function retimeEffect(turn: Turn, command: RetimeEffect): void {
  const effect = effectInForce(turn, command.effect);
  const knowItsEnd = effect.sightings.filter(({ timed }) => timed);
  turn.emit(
    { type: 'EffectRetimed', ...refTo(effect), seconds: command.seconds ?? null },
    witnesses(knowItsEnd),
  );
}
