import { MAX_TABLE_ROWS } from '@spellstream/protocol';
import { count, Refusal } from './draft.js';

const MAX_LINES = 20_000;

/** Between commas or semicolons, a line break inside a quoted cell starts no line. */
export function limitLines(lines: number): void {
  if (lines > MAX_LINES)
    throw new Refusal(
      `The file has more than ${count(MAX_LINES)} lines, and a table may have ${count(MAX_TABLE_ROWS)} rows at most.`,
    );
}
