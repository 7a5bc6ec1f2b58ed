import type { Entry, RowEntry, WordsEntry } from '../assemble.js';
import { findDie } from '../die.js';
import { quote, Refusal } from '../draft.js';
import { bareCell, cellRange, interpreted, refuseDate, type ReadRange } from '../range.js';
import { findColumns, holdsRange, isOpenEnd, isWeight, type Columns } from './columns.js';

const MAX_COLUMNS = 200;
const COLUMN_JOINER = ' — ';

/** A record that is not blank, without its trailing empty cells. */
export interface GridRecord {
  line: number;
  cells: string[];
  /** How many cells it had before that. */
  width: number;
  afterBlank: boolean;
  notes: string[];
}

export function gridRecord(line: number, all: string[], afterBlank: boolean): GridRecord {
  const cells = all.slice(0, all.findLastIndex((cell) => cell.trim()) + 1);
  if (cells.length > MAX_COLUMNS)
    throw new Refusal(`Line ${line} has more than the limit of ${MAX_COLUMNS} columns.`);
  return { line, cells, width: all.length, afterBlank, notes: [] };
}

export const joinCells = (cells: string[]): string =>
  cells
    .map((cell) => cell.trim())
    .filter(Boolean)
    .join(COLUMN_JOINER);

export const wordsEntry = (
  kind: WordsEntry['kind'],
  { line, cells, afterBlank }: GridRecord,
): WordsEntry => ({
  kind,
  line,
  afterBlank,
  text: joinCells(cells),
});

export interface Grid {
  header?: GridRecord;
  records: GridRecord[];
  likelyColumn: number;
  delimiter: string;
}

/** The rows under one header, from a spreadsheet or a Markdown table. */
export function gridEntries(grid: Grid): Entry[] {
  const { header, records } = grid;
  const labels = header?.cells.map(bareCell);
  const rows = records.map(({ cells }) => cells).filter((cells) => cells.some(holdsRange));
  const columns = findColumns(header?.cells, rows, grid.likelyColumn);
  const label = labels?.[columns.range];
  // Books print a long table as halves side by side, under a repeated header.
  const period =
    labels && label && columns.range === 0 && columns.max === undefined ? labels.indexOf(label, 2) : -1;
  const entries = period > 0 ? unfold(grid, period) : rowEntries(grid, columns);
  return header ? [wordsEntry('header', header), ...entries] : entries;
}

function unfold(grid: Grid, period: number): Entry[] {
  const entries: Entry[] = [];
  const width = Math.max(...grid.records.map(({ cells }) => cells.length));
  for (let from = 0; from < width; from += period) {
    const part = ({ line, cells }: GridRecord) => gridRecord(line, cells.slice(from, from + period), false);
    const records = grid.records.map(part).filter(({ cells }) => cells.length);
    const header = grid.header && part(grid.header);
    const [first] = records;
    if (from && first) {
      first.afterBlank = true;
      first.notes.push(`Line ${first.line}: the columns on the right were read after those on the left.`);
    }
    entries.push(...rowEntries({ ...grid, header, records }, { range: 0, ignored: [] }));
  }
  return entries;
}

function rowEntries({ header, records, delimiter }: Grid, columns: Columns): Entry[] {
  const weighted = isWeight(header?.cells[columns.range]);
  const isText = (_: unknown, i: number) =>
    i !== columns.range && i !== columns.max && !columns.ignored.includes(i);
  const ranged = records.filter(({ cells }) => cells.length > 1 && holdsRange(cells[columns.range]));
  const width = Math.max(
    header?.width ?? Math.min(...ranged.map((r) => r.width)),
    (columns.max ?? columns.range) + 2,
  );
  // An empty top means an open end only on the last row, and only if no other row has one.
  const topless = ranged.find(({ cells }) => !cells[columns.max ?? columns.range]?.trim());
  const openRow = topless === ranged.at(-1) ? topless : undefined;
  const label =
    header &&
    (findDie(joinCells(header.cells.filter((cell, i) => !isText(cell, i)))) ?? header.cells[columns.range]);
  let weightSoFar = 0;
  let joined = false;

  const entries = records.map((record): Entry => {
    const { line, cells, afterBlank } = record;
    let range = readRange(record, columns, record === openRow);
    if (!range) return strayEntry(record, columns, delimiter);
    if (weighted) range = { min: weightSoFar + 1, max: (weightSoFar += range.max ?? 0) };
    const notes = [...record.notes];
    const written = cells
      .filter((_, i) => i === columns.range || i === columns.max)
      .map(bareCell)
      .join(delimiter);
    if (range.reading) notes.push(`Line ${line}: ${quote(written)} was read as ${range.reading}.`);
    let kept = cells;
    if (cells.length > width && delimiter !== '\t' && isText('', width - 1)) {
      kept = [...cells.slice(0, width - 1), cells.slice(width - 1).join(delimiter)];
      notes.push(`Line ${line}: an extra ${quote(delimiter)} was kept as part of the row's text.`);
    }
    const texts = kept.filter(isText).filter((cell) => cell.trim());
    joined ||= texts.length > 1;
    const { min, max } = range;
    return { kind: 'row', line, afterBlank, header: label?.trim(), min, max, text: joinCells(texts), notes };
  });

  const first = entries.find((entry): entry is RowEntry => entry.kind === 'row');
  first?.notes.unshift(
    ...[
      weighted && 'The ranges were worked out from the weight column.',
      !header &&
        columns.max !== undefined &&
        'Two columns of numbers were read as the bottom and top of each range.',
      joined && `Several columns of text were joined with "${COLUMN_JOINER.trim()}".`,
      ...columns.ignored.map(
        (i) => `Column ${i + 1}, ${quote(header?.cells[i]?.trim() ?? '')}, was left out.`,
      ),
    ].filter((note) => typeof note === 'string'),
  );
  return entries;
}

function strayEntry(record: GridRecord, columns: Columns, delimiter: string): WordsEntry {
  const { cells, width, afterBlank } = record;
  const filled = cells.filter((cell) => cell.trim());
  // Text copied from a page has tabs after its numbers, and none on the lines where it wraps.
  if (width === 1 && delimiter === '\t') return wordsEntry('wrap', record);
  const isTitle = filled.length === 1 && afterBlank && !!cells[columns.range]?.trim();
  return wordsEntry(isTitle ? 'words' : 'unread', record);
}

function readRange({ line, cells }: GridRecord, columns: Columns, mayBeOpen: boolean): ReadRange | undefined {
  const bottom = cells[columns.range] ?? '';
  refuseDate(bottom, line);
  const low = cellRange(bottom);
  if (columns.max === undefined) return low;

  const top = cells[columns.max] ?? '';
  refuseDate(top, line);
  const high = cellRange(top);
  if (isOpenEnd(bottom) && isOpenEnd(top)) return { min: null, max: null };
  if (high && isOpenEnd(bottom)) return { min: null, max: high.max };
  if (low && isOpenEnd(top)) return { min: low.min, max: null };
  if (high && !bottom.trim()) return interpreted({ min: null, max: high.max });
  if (low && !top.trim())
    return low.min === low.max && mayBeOpen ? interpreted({ min: low.min, max: null }) : low;
  if (!low || !high) return undefined;
  // 00 is 100 only at the top of a range.
  const range = { min: /^0+$/.test(bareCell(bottom)) && !high.reading ? 0 : low.min, max: high.max };
  return high.reading ? interpreted(range) : range;
}
