import {
  describeRange,
  rowFinder,
  type CampaignTable,
  type RowDeclaration,
  type RowRange,
  type TableRow,
} from '@spellstream/protocol';
import type { Turn, Who } from '../turn.js';

const LONGEST_TITLE = 100;
const HIDDEN_TITLE = 'Something only the GM knows';

/** Where a total has landed. It is plain data, so that a ruling can hold a row as it was when rolled. */
export interface Landing extends RowDeclaration {
  readonly key: string;
  /** The ruleset's own row, whose rules apply. */
  readonly builtin?: string;
  /** What the GM wrote, on a table of the campaign's. */
  readonly written?: TableRow;
}

export const rangeOf = ({ min, max }: TableRow): RowRange => ({ min: min ?? null, max: max ?? null });

// Odds read one table many times over.
const finders = new WeakMap<CampaignTable, (total: number) => number>();

function indexAt(table: CampaignTable, total: number): number {
  if (!finders.has(table)) finders.set(table, rowFinder(table.rows.map(rangeOf)));
  return finders.get(table)!(total);
}

/** Reads a ruleset's table, or the campaign's replacement for it. A total beyond either end takes the end row. */
export function readTable(turn: Turn, who: Who, name: string, total: number): Landing {
  const ruleset = turn.rulebook.ruleset(turn.caster(who.id).ruleset);
  const replacement = [...turn.state.tables].find(([, { replaces }]) => replaces === `${ruleset.id}/${name}`);
  if (replacement) return readCampaignTable(...replacement, total, ruleset.rows);
  const key = turn.rowAt(who, name, total);
  return { ...turn.row(who, key), key, builtin: key };
}

export function readCampaignTable(
  id: string,
  table: CampaignTable,
  total: number,
  builtins: Readonly<Record<string, RowDeclaration>> = {},
): Landing {
  // Saving refuses gaps, but a modifier can still carry a d66 between its rows: it takes the row below.
  let index = -1;
  for (let at = total; index < 0; at--) index = indexAt(table, at);
  const written = table.rows[index]!;
  const { builtin } = written;
  const stock = builtin === undefined ? undefined : builtins[builtin];
  const { title = stock?.title, text = stock?.text, severity = stock?.severity ?? 'mild' } = written;
  const words = title !== undefined ? { title, text } : untitled(written);
  return {
    ...words,
    severity,
    key: builtin ?? (written.title === HIDDEN_TITLE ? 'hidden' : `${id}.${index + 1}`),
    builtin,
    written,
  };
}

function untitled(row: TableRow): Pick<Landing, 'title' | 'text'> {
  const { text = '' } = row;
  return text.length > LONGEST_TITLE ? { title: `Result ${describeRange(row)}`, text } : { title: text };
}

/** The table as a player's odds may use it: secret rows do nothing, and count as one. */
export const withoutSecrets = (table: CampaignTable): CampaignTable => ({
  ...table,
  rows: table.rows.map((row) => (row.secret ? { min: row.min, max: row.max, title: HIDDEN_TITLE } : row)),
});
