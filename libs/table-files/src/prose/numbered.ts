import { isBackwards } from '@spellstream/protocol';
import type { Entry, Line, RowEntry } from '../assemble.js';
import { most, quote } from '../draft.js';
import { follows, isDate, refuseDate } from '../range.js';
import { proseEntries } from './lines.js';
import { rowStart, type RowStart } from './row-start.js';

const LOOK_AHEAD = 3;
const WRAPPED_LINE_LENGTH = 30;
const EMBEDDED_ROW = /\s(\d{1,3})((?:[-–]\d{1,3})?[.):]?)\s\p{Lu}/u;

const isLowerCase = ({ text }: RowStart) => /^\p{Ll}/u.test(text);
const isSingle = ({ range }: RowStart) => range.min === range.max;

function leadingDate(text: string): string {
  const [word = ''] = text.split(/\s/, 1);
  return isDate(word) && /[a-z]|\D\d+\D/i.test(word) ? word : '';
}

/** How most of a list's rows are written. A number written otherwise may just start a wrapped line. */
interface Style {
  marked: boolean;
  dashed: boolean;
  capitals: boolean;
  rangeAlone: boolean;
}

/** The entries of pasted text whose rows carry numbers, or nothing if they do not. */
export function numberedEntries(lines: Line[]): Entry[] | undefined {
  const prose = proseEntries(lines);
  const found = prose.map(({ text }) => (leadingDate(text) ? undefined : rowStart(text)));
  const starts = found.filter((start) => start !== undefined);
  if (!isNumbered(starts, prose.length)) return undefined;
  const style: Style = {
    marked: most(starts, ({ mark }) => mark !== 'none'),
    dashed: most(starts, ({ mark, asSingle }) => mark === 'dash' || asSingle),
    capitals: most(starts, (start) => !isLowerCase(start)),
    rangeAlone: !most(starts, ({ text }) => text),
  };

  const rows: RowEntry[] = [];
  let seen = 0;
  let inSubList = false;
  const entries = prose.map((words, i): Entry => {
    const start = found[i];
    const last = rows.at(-1);
    if (!start) {
      // A date where no row is missing is only a date, such as that of a forum post.
      const next = starts[seen]?.range;
      const rowIsMissing = last ? !follows(last, next) && (next || !words.afterBlank) : (next?.min ?? 0) > 1;
      if (rowIsMissing) refuseDate(leadingDate(words.text), words.line);
      return last || words.kind !== 'wrap' ? words : { ...words, kind: 'words' };
    }
    const ahead = starts.slice(++seen, seen + LOOK_AHEAD);
    const above = words.afterBlank ? '' : (prose[i - 1]?.text ?? '');
    if (!last && isTitle(start, ahead[0])) return { ...words, kind: 'words' };
    const indented = (words.indent ?? 0) >= (last?.indent ?? Infinity) + 2;
    inSubList =
      indented && (inSubList || (start.range.min === 1 && words.line === (prose[i - 1]?.line ?? 0) + 1));
    if (inSubList) return words;
    if (last && isStray(start, last, ahead, above, style))
      return /^\d+$/.test(words.text) ? { ...words, kind: 'words' } : words;

    const single = start.asSingle && dashSeparates(start, last, ahead[0], style) ? start.asSingle : undefined;
    const {
      range: { min, max, reading },
      text,
    } = single ?? start;
    const notes = reading ? [`Line ${words.line}: ${quote(start.written)} was read as ${reading}.`] : [];
    if (single && start.range.min !== null)
      notes.push(`Line ${words.line}: read as row ${min}, with the text ${quote(text)}.`);
    const row: RowEntry = { ...words, kind: 'row', min, max, text, notes };
    rows.push(row);
    return row;
  });
  renumberOnes(rows);
  noteEmbeddedRows(rows);
  return entries;
}

/** Tells a numbered list from a plain one in which some lines start like `3 wolves`. */
function isNumbered(starts: RowStart[], lineCount: number): boolean {
  const [first, second] = starts;
  if (!first) return false;
  const plain = starts.filter((start) => start.mark !== 'none' || !start.text).length;
  const countsUp = starts.filter((start, i) => follows(starts[i - 1]?.range, start.range)).length;
  const fromOne = (first.range.min ?? 1) <= 1;
  if (plain > 1 || (fromOne && (follows(first.range, second?.range) || !isSingle(first) || plain > 0)))
    return true;
  if (countsUp > 1 || (countsUp > 0 && !starts.every(isSingle))) return true;
  if (starts.length === lineCount)
    return fromOne || countsUp > 0 || !most(starts, isSingle) || !most(starts, isLowerCase);
  return starts.length > 1 && !most(starts, isLowerCase) && (countsUp > 0 || starts.length * 2 > lineCount);
}

/** Such as `100 Wild Surges`, above row 1. */
function isTitle(start: RowStart, next: RowStart | undefined): boolean {
  return (
    !!next &&
    start.mark === 'none' &&
    isSingle(start) &&
    (start.range.min ?? 0) > 2 &&
    (next.range.min ?? 1) <= 2 &&
    !follows(next.range, start.range)
  );
}

/** True for a number that is no row's: `10 feet away` on a wrapped line, or a page number. */
function isStray(start: RowStart, last: RowEntry, ahead: RowStart[], above: string, style: Style): boolean {
  if (style.rangeAlone)
    return (
      !!start.text &&
      start.mark === 'none' &&
      (!last.text || !follows(last, start.range) || ahead[0]?.range.min === start.range.min)
    );
  const resumesLater = ahead.some(({ range }) => follows(last, range));
  if (follows(last, start.range) && ahead[0]?.range.min !== start.range.min) return false;
  if (!start.text) return resumesLater && isSingle(start);
  const midSentence = !!above && !/[.!?]$/.test(above);
  const wrapsHere = midSentence && above.length >= WRAPPED_LINE_LENGTH;
  if (start.mark !== 'none') return wrapsHere && resumesLater && !style.marked;
  if (!isSingle(start) && !wrapsHere) return false;
  if (start.asSingle && style.dashed) return false;
  if (style.marked) return wrapsHere || isLowerCase(start);
  return (
    (isLowerCase(start) && style.capitals && midSentence) ||
    (wrapsHere && resumesLater && !follows(last, start.range))
  );
}

function dashSeparates(
  start: RowStart,
  last: RowEntry | undefined,
  next: RowStart | undefined,
  style: Style,
): boolean {
  const nextRange = next?.range.min === null ? next.asSingle?.range : next?.range;
  if (start.range.min === null)
    return style.dashed && (!!next || !!last) && (!!last || next?.mark === 'dash' || !!next?.asSingle);
  if (follows(start.range, nextRange)) return false;
  if (follows(start.asSingle?.range, nextRange)) return isBackwards(start.range) || style.dashed;
  return style.dashed && !next && !!last && last.min === last.max && isLowerCase(start);
}

/** Markdown numbers a list by itself when every item says `1.`. */
function renumberOnes(rows: RowEntry[]): void {
  if (rows.length < 3 || rows.some(({ min, max }) => min !== 1 || max !== 1)) return;
  for (const [i, row] of rows.entries()) row.min = row.max = i + 1;
  rows[0]?.notes.push('Every row is numbered 1, so they were numbered in order.');
}

/** Copying a page with two columns puts two rows on each line. */
function noteEmbeddedRows(rows: RowEntry[]): void {
  const numbers = new Set(rows.map(({ min }) => min));
  const highest = Math.max(...rows.map(({ max }) => max ?? Infinity));
  for (const { line, text, max, notes } of rows) {
    const [, digits, mark] = EMBEDDED_ROW.exec(text) ?? [];
    const inner = Number(digits);
    if ((mark && inner > highest) || (inner === (max ?? NaN) + 1 && !numbers.has(inner)))
      notes.push(`Line ${line}: the text may hold row ${inner} too. If so, give that row a line of its own.`);
  }
}
