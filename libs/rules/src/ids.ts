// Ids follow from what a thing is, never from its place in the log, so they survive corrections.
import { nameKey } from '@spellstream/protocol';

export type Target = { caster: string; place?: undefined } | { place: string; caster?: undefined };

/** An order that gives no secret away, as the order in which things came about may. */
export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

/** `key` tells apart effects of one kind that each stand for their own thing. */
export function effectId(kind: string, target: Target, key?: string): string {
  const id = target.caster === undefined ? `${kind}@${nameKey(target.place)}` : `${kind}:${target.caster}`;
  return key === undefined ? id : `${id}#${key}`;
}

/** 64-bit FNV-1a. It lets an id depend on an action without spelling out that action's own id. */
export function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < text.length; i++) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(i))) * 0x100000001b3n);
  }
  return hash.toString(36);
}
