import type { LogEntry, View } from '@spellstream/protocol';

const MOST_CASTERS = 12;

/** As many casters as can be read from across a room; the living come first when there are too many. */
export function seating({ casters }: Pick<View, 'casters'>) {
  const present = Object.entries(casters)
    .filter(([, { status }]) => status !== 'retired')
    .sort(([, a], [, b]) => a.name.localeCompare(b.name));
  const kept = new Set(
    present
      .toSorted(([, a], [, b]) => Number(a.status !== 'active') - Number(b.status !== 'active'))
      .slice(0, MOST_CASTERS),
  );
  const ids = present.filter((caster) => kept.has(caster)).map(([id]) => id);
  const columns = ids.length <= 1 ? 1 : ids.length <= 6 ? 2 : 3;
  return { ids, leftOut: present.length - ids.length, columns, rows: Math.ceil(ids.length / columns) };
}

const isDramatic = ({ dice, lines }: LogEntry): boolean =>
  dice !== undefined || lines.some(({ rolled, tone }) => rolled || tone === 'omen' || tone === 'deadly');

/** What has just been played and deserves a reveal. Going back, or far forward, brings none. */
export function toReveal(before: readonly LogEntry[], after: readonly LogEntry[]): LogEntry | undefined {
  const last = before.at(-1);
  const known = after.findIndex(({ id }) => id === last?.id);
  if (last && known < 0) return undefined;
  return after.slice(known + 1).findLast((entry) => !entry.struck && isDramatic(entry));
}
