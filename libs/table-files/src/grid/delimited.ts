import { CsvError, parse } from 'csv-parse/sync';
import type { Entry } from '../assemble.js';
import { Refusal } from '../draft.js';
import { limitLines } from '../limit-lines.js';
import { rowStart } from '../prose/row-start.js';
import { holdsRange, isOpenEnd, isTextWord, likelyRangeColumn, namesRoll } from './columns.js';
import { unguardFormulas } from './formula-guard.js';
import { gridEntries, gridRecord, joinCells, wordsEntry, type GridRecord } from './grid.js';

const DELIMITERS = ['\t', '|', ';', ','];
const QUOTED_CELL = /(?<=^|[\t|;,] ?)"[^"]*(?:""[^"]*)*"/gm;
const isRangeCell = (cell?: string) => holdsRange(cell) || isOpenEnd(cell);

/** The separator that sets off a range on the most lines, unless more lines read as numbered prose. */
export function findDelimiter(text: string, spreadsheet: boolean): string | undefined {
  const lines = text.replace(QUOTED_CELL, (cell) => (isRangeCell(cell) ? cell : 'text')).split('\n');
  limitLines(lines.length);
  const scores = DELIMITERS.map((delimiter) => {
    const split = lines.map((line) => line.split(delimiter, 8)).filter((cells) => cells.length > 1);
    const leading = split.filter((cells) => isRangeCell(cells.find((cell) => cell.trim()))).length;
    // A range in a later column may be a number in a sentence, so most lines must have one.
    const anywhere = split.filter((cells) => cells.some(isRangeCell)).length;
    const later = anywhere * 2 >= lines.filter((line) => line.trim()).length ? anywhere - 0.5 : 0;
    return Math.max(leading, later);
  });
  const best = Math.max(...scores);
  const delimiter = best > 0 ? DELIMITERS[scores.indexOf(best)] : undefined;
  const numbered = lines.filter((line) => rowStart(line.trim())?.text).length;
  if (numbered > best) return undefined;
  // A spreadsheet with no numbers still quotes its cells.
  return delimiter ?? (spreadsheet ? (DELIMITERS.find((d) => lines[0]?.includes(d)) ?? ',') : undefined);
}

export function delimitedEntries(text: string, delimiter: string): Entry[] {
  const records = readRecords(text, delimiter);
  const likelyColumn = likelyRangeColumn(records.map(({ cells }) => cells));
  if (likelyColumn === undefined) return oneFaceEach(records, delimiter);

  const isRow = ({ cells }: GridRecord) =>
    cells.length > 1 && cells.slice(likelyColumn, likelyColumn + 2).some(isRangeCell);
  const firstRow = Math.max(0, records.findIndex(isRow));
  const isHeader = (record: GridRecord, i: number) => {
    const label = record.cells[likelyColumn] ?? '';
    if (record.cells.length < 2 || isRow(record)) return false;
    // Above the first row, `1-x,Sparks` is a mistyped row, not a header.
    if (i === firstRow - 1) return namesRoll(label) || !/^\s*\d/.test(label);
    return i > firstRow && label.length < 20 && namesRoll(label);
  };
  const headers = records.flatMap((record, i) => (isHeader(record, i) ? [i] : []));
  const starts = headers[0] === firstRow - 1 ? headers : [firstRow, ...headers];
  const lead = records.slice(0, starts[0]).map((record) => {
    const isTitle =
      record.cells.filter((cell) => cell.trim()).length === 1 ||
      !/^\s*\d/.test(record.cells[likelyColumn] ?? '');
    return wordsEntry(isTitle ? 'words' : 'unread', record);
  });
  const grids = starts.flatMap((start, i) => {
    const header = start === firstRow ? undefined : records[start];
    return gridEntries({
      header,
      records: records.slice(header ? start + 1 : start, starts[i + 1]),
      likelyColumn,
      delimiter,
    });
  });
  return [...lead, ...grids];
}

function readRecords(text: string, delimiter: string): GridRecord[] {
  const records: GridRecord[] = [];
  let line = 1;
  let seen = 0;
  let afterBlank = false;
  const keep = (cells: string[]) => {
    limitLines(++seen);
    const record = gridRecord(line, cells.map(unguardFormulas), afterBlank);
    const inside = cells.flatMap((cell) => cell.split('\n').slice(1));
    if (inside.some((part) => part.includes(delimiter) && holdsRange(part.split(delimiter, 1)[0])))
      record.notes.push(
        `Line ${line}: a quoted cell holds lines that look like rows. Check for a missing quotation mark.`,
      );
    afterBlank = !record.cells.length;
    // Excel's `sep=;` line only names the separator.
    if (!afterBlank && !(line === 1 && /^sep=.\n/.test(text))) records.push(record);
    line += inside.length + 1;
    return null;
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      // Only when needed for `1, "Sparks"`: trimming would lose the spaces in `1,Fire, then ice`.
      trim:
        delimiter !== '\t' &&
        new RegExp(`^[^\\n${delimiter}"]{0,20}(?:[${delimiter}] *\\d{1,6})?[${delimiter}] +"`, 'm').test(
          text,
        ),
      on_record: keep,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(
      `Line ${line}: a cell opens a quotation mark and does not end with one. Close it, and double any marks inside the cell.`,
    );
  }
  return records;
}

function oneFaceEach(records: GridRecord[], delimiter: string): Entry[] {
  const header = records[0]?.cells.some(isTextWord) ? records[0] : undefined;
  const rows = records.slice(header ? 1 : 0);
  if (rows.length < 2) return [];
  const even = rows.every(({ width }) => width === rows[0]?.width);
  return [
    ...(header ? [wordsEntry('header', header)] : []),
    ...rows.map(({ line, cells }, i): Entry => ({
      kind: 'row',
      line,
      afterBlank: false,
      min: i + 1,
      max: i + 1,
      text: even ? joinCells(cells) : cells.join(delimiter).trim(),
      notes: i ? [] : [`No column holds numbers, so each row from line ${line} was given one face.`],
    })),
  ];
}
