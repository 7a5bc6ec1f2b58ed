// rfc6902's own diff walks and allocates for the whole view, and was the dearest step of a cast.
// Views share all that has not changed, so this one follows only what differs by identity.
import type { LogEntry, Patch, View } from '@spellstream/protocol';
import { escapeToken } from 'rfc6902/pointer.js';

type Tree = Readonly<Record<string, unknown>>;

/** Depends only on the two views' values, so equal views always give equal bytes. */
export function diffViews(before: View, after: View): Patch {
  const patch: Patch = [];
  diffTrees(before as unknown as Tree, after as unknown as Tree, '', patch);
  return patch;
}

const isTree = (value: unknown): value is Tree =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const pathTo = (parent: string, key: string): string =>
  `${parent}/${/[~/]/.test(key) ? escapeToken(key) : key}`;

function diffTrees(before: Tree, after: Tree, parent: string, patch: Patch): void {
  for (const key in before) {
    if (!Object.hasOwn(after, key)) patch.push({ op: 'remove', path: pathTo(parent, key) });
  }
  for (const key in after) {
    const old = before[key];
    const value = after[key];
    if (old === value) continue;
    const path = pathTo(parent, key);
    if (!Object.hasOwn(before, key)) patch.push({ op: 'add', path, value });
    // Its keys are ids that players pick, and JSON Patch libraries skip a path through `constructor`.
    else if (path === '/held')
      patch.push(...(sameBytes(old, value) ? [] : [{ op: 'replace', path, value } as const]));
    else if (isTree(old) && isTree(value)) diffTrees(old, value, path, patch);
    else if (path === '/log') diffLog(old as LogEntry[], value as LogEntry[], patch);
    else if (key === 'spells' && Array.isArray(old) && Array.isArray(value))
      diffList(old, value, path, patch);
    else if (!Array.isArray(value) || !sameBytes(old, value)) patch.push({ op: 'replace', path, value });
  }
}

const sameBytes = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A spellbook may be long, and changes by an entry or a few. */
function diffList(before: readonly unknown[], after: readonly unknown[], parent: string, patch: Patch): void {
  let extra = before.length - after.length;
  let next = 0;
  for (const [index, value] of after.entries()) {
    const path = `${parent}/${index}`;
    for (; extra > 0 && !sameBytes(before[next], value); extra--, next++) patch.push({ op: 'remove', path });
    if (next >= before.length) patch.push({ op: 'add', path, value });
    else if (!sameBytes(before[next++], value)) patch.push({ op: 'replace', path, value });
  }
  for (; extra > 0; extra--) patch.push({ op: 'remove', path: `${parent}/${after.length}` });
}

/** Entries come, go and change, but never pass one another. */
function diffLog(before: readonly LogEntry[], after: readonly LogEntry[], patch: Patch): void {
  let next = 0;
  // Where the log has only moved on, what fell off its top can be told without looking at any entry.
  const kept = after[0] ? before.indexOf(after[0]) : -1;
  for (; next < kept; next++) patch.push({ op: 'remove', path: '/log/0' });
  for (let index = 0; index < after.length; index++) {
    const entry = after[index]!;
    if (before[next] === entry) {
      next++;
      continue;
    }
    const path = `/log/${index}`;
    const stays = (old: LogEntry): boolean => after.findLastIndex(({ id }) => id === old.id) >= index;
    let old = before[next];
    for (; old && !stays(old); old = before[++next]) patch.push({ op: 'remove', path });
    if (old?.id !== entry.id) patch.push({ op: 'add', path, value: entry });
    else if (!sameBytes(before[next++], entry)) patch.push({ op: 'replace', path, value: entry });
  }
  for (; next < before.length; next++) patch.push({ op: 'remove', path: `/log/${after.length}` });
}
