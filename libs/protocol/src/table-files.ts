export const MAX_TABLE_FILE_BYTES = 1024 * 1024;
export const MAX_TABLE_ROWS = 1000;
export const MAX_ROW_CHARACTERS = 2000;

/** Inclusive; `null` is an open end. A backwards range (min above max) holds no total. */
export interface RowRange {
  min: number | null;
  max: number | null;
}

export interface TableFileRow extends RowRange {
  text: string;
}

/** Totals that no row holds, or that several do. Only an overlap can have an open end. */
export interface RangeProblem extends RowRange {
  kind: 'gap' | 'overlap';
}

/** What a file can say of a roll table, and all that the writers need. */
export interface PlainTable {
  name: string;
  /** Notation that `parseDie` accepts, such as `d100`, `2d6+1` or `d66`. */
  die: string;
  rows: TableFileRow[];
}

export interface ImportedRow extends TableFileRow {
  /** Only where the words are too long for one text, and start with a title as an export writes it. */
  title?: string;
}

export interface ImportedTable extends PlainTable {
  rows: ImportedRow[];
  problems: RangeProblem[];
  /** Sentences for the GM: each line that was skipped, backwards or interpreted, and any offer. */
  notes: string[];
  /** Present when the file names one die and its rows fit this one exactly. */
  suggestedDie?: string;
}

export type TableFileResult =
  { ok: true; tables: [ImportedTable, ...ImportedTable[]] } | { ok: false; message: string };
