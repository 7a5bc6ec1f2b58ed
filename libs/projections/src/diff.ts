import type { LogEntry, Patch, View } from '@spellstream/protocol';
import { createPatch } from 'rfc6902';
import type { Pointer } from 'rfc6902/pointer.js';

/** Depends only on the two views' values, so equal views always give equal bytes. */
export function diffViews(before: View, after: View): Patch {
  const [was, is] = withoutShared({ ...before, log: null }, { ...after, log: null });
  const patch = createPatch(was, is, replaceLists);
  return before.log === after.log ? patch : patch.concat(diffLog(before.log, after.log));
}

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Cuts away what both sides share by identity, which is nearly everything, so that the library never walks it. */
function withoutShared(a: Tree, b: Tree): [Tree, Tree] {
  const [was, is]: [Tree, Tree] = [{}, {}];
  for (const key in a) {
    const [old, next] = [a[key], b[key]];
    if (old === next) continue;
    if (isTree(old) && isTree(next)) [was[key], is[key]] = withoutShared(old, next);
    else if (Object.hasOwn(b, key)) [was[key], is[key]] = [old, next];
    else was[key] = old;
  }
  for (const key in b) if (!Object.hasOwn(a, key)) is[key] = b[key];
  return [was, is];
}

/** Lists here are short, and the library's search for the least edit is not cheap. */
function replaceLists(a: unknown, b: unknown, pointer: Pointer): Patch | undefined {
  if (!Array.isArray(a) || !Array.isArray(b)) return undefined;
  return JSON.stringify(a) === JSON.stringify(b)
    ? []
    : [{ op: 'replace', path: pointer.toString(), value: b }];
}

/** Entries come, go and change, but never pass one another. */
function diffLog(before: readonly LogEntry[], after: readonly LogEntry[]): Patch {
  const patch: Patch = [];
  const stays = (old: LogEntry, from: number): boolean =>
    old === after[from] || after.findLastIndex(({ id }) => id === old.id) >= from;
  let next = 0;
  after.forEach((entry, index) => {
    let old = before[next];
    for (; old && !stays(old, index); old = before[++next])
      patch.push({ op: 'remove', path: `/log/${index}` });
    if (old?.id !== entry.id) return void patch.push({ op: 'add', path: `/log/${index}`, value: entry });
    next++;
    if (old === entry || JSON.stringify(old) === JSON.stringify(entry)) return;
    patch.push({ op: 'replace', path: `/log/${index}`, value: entry });
  });
  for (; next < before.length; next++) patch.push({ op: 'remove', path: `/log/${after.length}` });
  return patch;
}
