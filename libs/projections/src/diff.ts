import type { LogEntry, Patch, View } from '@spellstream/protocol';
import { createPatch } from 'rfc6902';
import type { Pointer } from 'rfc6902/pointer.js';

/** Depends only on the two views' values, so equal views always give equal bytes. */
export function diffViews(before: View, after: View): Patch {
  const shortcut = (a: unknown, b: unknown, pointer: Pointer): Patch | undefined => {
    if (a === b) return [];
    if (a === before.log) return diffLog(before.log, after.log);
    // Lists here are short, and the library's search for the least edit is not cheap.
    if (!Array.isArray(a) || !Array.isArray(b)) return undefined;
    return JSON.stringify(a) === JSON.stringify(b)
      ? []
      : [{ op: 'replace', path: pointer.toString(), value: b }];
  };
  return createPatch(before, after, shortcut);
}

/** Entries come, go and change, but never pass one another. */
function diffLog(before: readonly LogEntry[], after: readonly LogEntry[]): Patch {
  const patch: Patch = [];
  let next = 0;
  const stays = (entry: LogEntry, from: number): boolean =>
    after.some(({ id }, i) => i >= from && id === entry.id);
  after.forEach((entry, index) => {
    const path = `/log/${index}`;
    let old = before[next];
    for (; old && old !== entry && !stays(old, index); old = before[++next])
      patch.push({ op: 'remove', path });
    if (old?.id !== entry.id) return void patch.push({ op: 'add', path, value: entry });
    next++;
    if (old !== entry && JSON.stringify(old) !== JSON.stringify(entry))
      patch.push({ op: 'replace', path, value: entry });
  });
  for (; next < before.length; next++) patch.push({ op: 'remove', path: `/log/${after.length}` });
  return patch;
}
