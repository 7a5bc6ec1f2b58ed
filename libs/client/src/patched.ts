import type { Patch } from '@spellstream/protocol';
import { Pointer, applyPatch } from 'rfc6902';

type Branch = Record<string, unknown>;

/** Leaves `before` as it was, and shares with it whatever the patch does not touch. Throws if the patch does not fit. */
export function patched<T extends object>(before: T, patch: Patch): T {
  const after = { ...before };
  for (const operation of patch) {
    copyDownTo(after as Branch, operation.path);
    if (operation.op === 'move') copyDownTo(after as Branch, operation.from);
    const [error] = applyPatch(after, [operation]);
    if (error) throw error;
  }
  return after;
}

function copyDownTo(root: Branch, path: string): void {
  let parent = root;
  for (const key of Pointer.fromJSON(path).tokens.slice(1, -1)) {
    const child = Object.hasOwn(parent, key) ? parent[key] : undefined;
    if (typeof child !== 'object' || child === null) return;
    parent[key] = Array.isArray(child) ? [...(child as unknown[])] : { ...child };
    parent = parent[key] as Branch;
  }
}
