import { interpreted, RANGE, rangeOf, topFace, type ReadRange } from '../range.js';

export const BULLET = /^(?:[-*+–—]\s|[•◦▪‣·●○■]|\[\*\])\s*/;

// After the range comes a mark such as `.` or `)`, a space, or the end; never the rest of `2d6` or `1.5`.
const START = new RegExp(
  String.raw`^(?:\*\*|__|\[b\])?[#(\[]?(?<written>${RANGE})` +
    String.raw`(?:(?<mark>[.:)\]]{1,2}(?!\d)(?:\*\*|__|\[/b\])?|(?:\*\*|__|\[/b\])[.:]?|[-–—](?=\p{L}))|(?=\s|$))`,
  'iu',
);
const SEPARATOR = /^(?:[-–—]{1,2}|[:=|])(?:\s+|$)/;

/** A line that begins as a row does. Whether it is one depends on its neighbours. */
export interface RowStart {
  range: ReadRange;
  written: string;
  text: string;
  /** What sets the number off from the text. */
  mark: 'none' | 'dash' | 'punctuation';
  /** The other reading of `2 - 10 coins` and `2- Coins`: the dash only separates. */
  asSingle?: { range: ReadRange; text: string };
}

export function rowStart(line: string): RowStart | undefined {
  const content = line.replace(BULLET, '');
  const match = START.exec(content);
  if (!match?.groups) return undefined;
  const { written = '', first = '', second, sign, mark } = match.groups;
  const rest = content.slice(match[0].length).trimStart();
  const separator = SEPARATOR.exec(rest)?.[0] ?? '';
  const text = rest.slice(separator.length);
  const punctuation = mark ?? separator;
  const range = rangeOf(match.groups);
  // `3-x` may be a mistyped range.
  const dashTouchesText = /^[-–—]$/.test(mark ?? '');
  const start: RowStart = {
    range: dashTouchesText ? interpreted(range) : range,
    written: dashTouchesText ? content : written,
    text,
    mark: !punctuation ? 'none' : /^[-–—]/.test(punctuation) ? 'dash' : 'punctuation',
  };
  const dashMaySeparate = second ? /\s[-–—]|[-–—]\s/.test(written) : sign && sign !== '+';
  if (dashMaySeparate && !punctuation && text) {
    const after = content.slice(content.indexOf(first) + first.length).replace(/^\.?\s*/, '');
    start.asSingle = {
      range: { min: topFace(first), max: topFace(first) },
      text: after.replace(SEPARATOR, ''),
    };
  }
  return start;
}
