import type { PlainTable } from '@spellstream/protocol';
import { stringify } from 'csv-stringify/sync';
import { OPEN_END } from './columns.js';
import { guardFormulas } from './formula-guard.js';

/** The range takes two columns, as no spreadsheet makes a date of a lone number. Excel needs the BOM. */
export function toCsv({ die, rows }: PlainTable): string {
  return stringify(
    [
      [`Min (${die})`, `Max (${die})`, 'Result'],
      ...rows.map(({ min, max, text }) => [min ?? OPEN_END, max ?? OPEN_END, guardFormulas(text.trim())]),
    ],
    { bom: true, record_delimiter: 'windows', quoted_match: /[\r\n;\t|]/ },
  );
}
