import { LIMITS, type RowRange } from '@spellstream/protocol';
import { quote, Refusal } from './draft.js';

export interface ReadRange extends RowRange {
  /** Set when the spelling had to be interpreted. */
  reading?: string;
}

// Every repeat is bounded, so matching takes constant time however long the line is.
const GAP = String.raw`\s{0,4}`;
const NUMBER = String.raw`[-−–]?(?:${LIMITS.trackValue}|\d{1,6})`;
const MANGLED_DASH = String.raw`\?{1,3}|\uFFFD{1,3}|â€[“”]`;
const DASH = String.raw`[-‐‑‒–—―−~]{1,2}?|to|\.{2,3}|…|(?<mangled>${MANGLED_DASH})`;
const LESS = String.raw`(?:or|and|&) (?:less|lower|below|under|fewer)`;
const MORE = String.raw`(?:or|and|&) (?:more|higher|above|over|up|greater|better)`;

/** A range, for use at the start of a line or as a whole cell. Its groups go to `rangeOf`. */
export const RANGE =
  String.raw`(?:(?<compare>[<>]=?|[≤≥]|up to)${GAP}(?<bound>${NUMBER})|(?<first>${NUMBER})(?:` +
  String.raw`\.?${GAP}(?:${DASH})${GAP}(?<second>${NUMBER})(?<plus>\+)?` +
  String.raw`|\.?${GAP}\(?(?:(?<less>${LESS})|(?<more>${MORE}))\)?|(?<sign>[-–−+]))?)`;

const CELL = new RegExp(String.raw`^[(\[]?${RANGE}[)\]]?(?:[.:%]|\.0{1,2})?$`, 'i');

const toNumber = (digits: string) => Number(digits.replace(/[−–]/, '-')) || 0;

/** Percentile dice show their top face as 00. */
export const topFace = (digits: string): number =>
  /^0{2,4}$/.test(digits) ? 10 ** digits.length : toNumber(digits);

export function rangeOf(groups: Record<string, string | undefined>): ReadRange {
  const { compare, bound = '', first = '', second, mangled, plus, less, more, sign } = groups;
  if (compare) {
    const n = toNumber(bound);
    if (/[>≥]/.test(compare)) return { min: compare === '>' ? n + 1 : n, max: null };
    return { min: null, max: compare === '<' ? n - 1 : n };
  }
  if (more || plus || sign === '+') return { min: topFace(first), max: null };
  if (less) return { min: null, max: toNumber(first) };
  if (sign) return interpreted({ min: null, max: toNumber(first) });
  const last = second ?? first;
  const range = { min: second ? toNumber(first) : topFace(first), max: topFace(last) };
  return mangled || range.max !== toNumber(last) ? interpreted(range) : range;
}

export const interpreted = (range: RowRange): ReadRange => ({ ...range, reading: describeRange(range) });

export function describeRange({ min, max }: RowRange): string {
  if (min === null) return max === null ? 'any total' : `${max} or less`;
  if (max === null) return `${min} or more`;
  return min === max ? `${min}` : `${min} to ${max}`;
}

/** Takes off bold marks, and the `'1-5` and `="1-5"` that keep a spreadsheet from seeing a date. */
export const bareCell = (cell: string): string =>
  cell.length > 40
    ? cell
    : cell
        .normalize('NFKC')
        .replace(/^\s*=(?=")|[*_`'"\\]/g, '')
        .trim()
        .replace(/\s+\+$/, '+');

export function cellRange(cell = ''): ReadRange | undefined {
  const groups = CELL.exec(bareCell(cell))?.groups;
  return groups && rangeOf(groups);
}

const MONTH =
  String.raw`(?:jan(?:uary|v)?|feb(?:ruary)?|f[eé]vr?|m[aä]r(?:ch|s)?|mrz|apr(?:il)?|a[vb]r|ma[yi]|june?|july?|juin|juil` +
  String.raw`|aug(?:ust)?|août|ago|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|d[eé][cz](?:ember)?|dic|ene)\.?`;
const DATE =
  String.raw`(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{4}[-/.]\d{1,2}[-/.]\d|\d{1,2}/\d{1,4}` +
  String.raw`|(?:\d{1,2}[-/. ]{1,2}${MONTH}|${MONTH}[-/. ]\d{1,4})(?:[-/, ]{1,2}\d{2,4})?` +
  // A spreadsheet's count of days since 1900, for the years around now.
  String.raw`|4\d{4})(?:[ T]\d\d?:\d\d[\d:. APMZ]{0,12})?`;
const DATE_CELL = new RegExp(`^${DATE}$`, 'i');

export const isDate = (cell = ''): boolean => DATE_CELL.test(bareCell(cell));

/** 5-Jan may have been 1-5 or 5-1, depending on the spreadsheet's country, so it is not undone. */
export function refuseDate(cell: string, line: number): void {
  if (!isDate(cell)) return;
  throw new Refusal(
    `Line ${line}: ${quote(cell.trim())} is a date where a range should be. Spreadsheets turn ranges ` +
      'such as 1-5 into dates. Format the column as text and type the range again, or use two columns, min and max.',
  );
}

/** True when `next` starts on the total after `row`, counting 21 as after 16 for a d66. */
export function follows(row: RowRange | undefined, next: RowRange | undefined): boolean {
  if (!row || !next || row.max === null) return false;
  return next.min === row.max + 1 || (/^[1-5]6$/.test(`${row.max}`) && next.min === row.max + 5);
}
