import { findDie } from '../die.js';
import { most } from '../draft.js';
import { bareCell, cellRange, follows, isDate } from '../range.js';

export const OPEN_END = 'any';

/** A header cell in lower-case words, without its die: `Min_Roll (d20)` gives `min roll`. */
const words = (cell: string) =>
  cell
    .slice(0, 60)
    .replace(findDie(cell.slice(0, 60)) ?? '', '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d#%]+/gu, ' ')
    .trim();
const named =
  (pattern: RegExp) =>
  (cell = '') =>
    pattern.test(words(cell));

const isMin = named(
  /^(?:(?:roll|range) ?)?(?:min(?:imum)?|low(?:er|est)?|lo|l|from|start)(?: (?:roll|range|value))?$/,
);
const isMax = named(
  /^(?:(?:roll|range) ?)?(?:max(?:imum)?|high(?:er|est)?|upper|hi|h|to|end)(?: (?:roll|range|value))?$/,
);
const isRollWord = named(
  /^(?:(?:die|dice) )?(?:rolls?|die|dice|ranges?|total|faces?)(?: (?:range|result|total))?$/,
);
const isNumberWord = named(/^(?:#|no|nr|num|number|result|score)$/);
const isBookkeeping = named(/^(?:#|id|index|weight|chance|probability|odds|%)$/);
export const isWeight = named(/^weight$/);
export const isTextWord = named(/^(?:text|results?|effects?|outcomes?|description|name|entry|event|item)$/);

const isRollLabel = (cell = '') => isRollWord(cell) || isMin(cell) || (!!findDie(cell) && !words(cell));

/** True for a header that says its column is rolled on. */
export const namesRoll = (cell = ''): boolean => isRollLabel(cell) || isNumberWord(cell) || !!findDie(cell);

export const isOpenEnd = (cell = ''): boolean => bareCell(cell).toLowerCase() === OPEN_END;

export const holdsRange = (cell = ''): boolean => !!cellRange(cell) || isDate(cell);

export interface Columns {
  range: number;
  /** The column of each range's top, when the range takes two. */
  max?: number;
  /** Ids, weights and the like, which are no part of a row's words. */
  ignored: number[];
}

/** The column that most often holds a range; the leftmost, unless another holds clearly more. */
export function likelyRangeColumn(records: string[][]): number | undefined {
  const tally: number[] = [];
  for (const cells of records)
    for (const [i, cell] of cells.entries())
      tally[i] = (tally[i] ?? 0) + Number(holdsRange(cell) || isOpenEnd(cell));
  const best = Math.max(0, ...tally);
  return best ? tally.findIndex((n) => n * 2 >= best) : undefined;
}

export function findColumns(header: string[] | undefined, rows: string[][], likely: number): Columns {
  const labelled =
    header?.findIndex(
      (cell, i) => isRollLabel(cell) && rows.some((cells) => holdsRange(cells[i]) || isOpenEnd(cells[i])),
    ) ?? -1;
  const range = labelled < 0 ? likely : labelled;
  const namedMax = header && isMin(header[range]) ? header.findIndex(isMax) : -1;
  const max = namedMax >= 0 ? namedMax : isPair(header, rows, range) ? range + 1 : undefined;
  const ignored = (header ?? []).flatMap((cell, i) => {
    const isIndex = i < range && !cell.trim() && rows.every((cells) => holdsRange(cells[i]));
    return i !== range && i !== max && (isBookkeeping(cell) || isIndex) ? [i] : [];
  });
  return { range, max, ignored };
}

/** Tells `1,4,Sparks` from a range followed by an amount, as in `1,50,gold pieces`. */
function isPair(header: string[] | undefined, rows: string[][], column: number): boolean {
  if (isBookkeeping(header?.[column + 1]) || !most(rows, (cells) => cells.length > 2)) return false;
  const single = (cell = '') => {
    const range = cellRange(cell);
    return range && range.min === range.max ? range.min : null;
  };
  const pairs = rows.map((cells) => {
    const min = single(cells[column]);
    return {
      min,
      max: cells[column + 1]?.trim() ? single(cells[column + 1]) : min,
      filled: !!cells[column + 1]?.trim(),
    };
  });
  if (!pairs.some(({ min, max, filled }) => filled && min !== null && max !== null)) return false;
  if (isMax(header?.[column + 1]) || most(pairs.slice(1), (pair, i) => follows(pairs[i], pair))) return true;
  const countsByOne = most(pairs.slice(1), ({ min }, i) => min === (pairs[i]?.min ?? NaN) + 1);
  return !header && !countsByOne && most(pairs, ({ min, max }) => min !== null && max !== null && min <= max);
}
