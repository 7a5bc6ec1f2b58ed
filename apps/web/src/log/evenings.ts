/** Play that runs past midnight is still one evening; a break this long starts another. */
const LONGEST_BREAK = 5 * 3600_000;

export interface Evening<Entry> {
  began: number;
  entries: Entry[];
}

/** Takes and gives entries newest first. */
export function eveningsOf<Entry extends { at: number }>(entries: readonly Entry[]): Evening<Entry>[] {
  const evenings: Evening<Entry>[] = [];
  for (const entry of entries) {
    const later = evenings.at(-1);
    if (later && Math.abs(later.began - entry.at) < LONGEST_BREAK) {
      later.entries.push(entry);
      later.began = entry.at;
    } else evenings.push({ began: entry.at, entries: [entry] });
  }
  return evenings;
}
