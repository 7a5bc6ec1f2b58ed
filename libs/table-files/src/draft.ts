import type { TableFileRow } from '@spellstream/protocol';

/** Ends the reading of a file; `readTableFile` returns its message. */
export class Refusal extends Error {}

export interface DraftRow extends TableFileRow {
  /** Where the GM can find it: `Line 12`, or `Result 3` in JSON. */
  place: string;
}

/** A table as its file gives it, before its die is settled and its ranges are checked. */
export interface Draft {
  name?: string;
  /** The die as the file spells it, and what says so, such as `the header`. */
  die?: { notation: string; source: string };
  rows: DraftRow[];
  notes: string[];
}

export const quote = (text: string): string =>
  `"${text.slice(0, 60).replace(/\s+/g, ' ')}${text.length > 60 ? '…' : ''}"`;

export const count = (n: number): string => n.toLocaleString('en-US');

export const most = <T>(items: readonly T[], test: (item: T, index: number) => unknown): boolean =>
  items.filter(test).length * 2 > items.length;
