import { MAX_TABLE_ROWS } from '@spellstream/protocol';
import { count, quote, Refusal, type Draft, type DraftRow } from '../draft.js';
import { plainWords } from './text.js';
import { D66_FORMULA } from './write.js';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown) => (typeof value === 'object' && value ? (value as Fields) : {});
const listOf = (value: unknown) => (Array.isArray(value) ? (value as unknown[]) : undefined);
const stringOf = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? `${value}`.trim() : '';

/** One exported table, a list of them, or an adventure with `tables`. Fields decide, not the version. */
export function readFoundry(text: string): Draft[] {
  const json = parseJson(text);
  const items = listOf(json) ?? listOf(fieldsOf(json).tables) ?? [json];
  const drafts: Draft[] = [];
  const notes: string[] = [];
  for (const [i, item] of items.entries()) {
    const table = fieldsOf(item);
    const results = listOf(table.results);
    if (results?.length)
      drafts.push(readTable(table, results, items.length > 1 ? `Table ${i + 1}, result` : 'Result'));
    else notes.push(`${i + 1}`);
  }
  if (!drafts[0])
    throw new Refusal(
      'The JSON holds no Foundry roll table with rows in "results". In Foundry, right-click the table and choose Export Data.',
    );
  if (notes.length)
    drafts[0].notes.push(`Entries of the list with no results were skipped: ${notes.join(', ')}.`);
  return drafts;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message;
    const position =
      /position (\d+)/.exec(cause)?.[1] ?? (cause.includes('end of JSON') ? text.length : undefined);
    const line =
      position === undefined ? '' : ` at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new Refusal(`The file is not valid JSON${line}: ${cause}. Export it from Foundry again.`);
  }
}

function readTable(table: Fields, results: unknown[], label: string): Draft {
  if (results.length > MAX_TABLE_ROWS)
    throw new Refusal(
      `The table has ${count(results.length)} results; the limit is ${count(MAX_TABLE_ROWS)} rows.`,
    );
  const notes: string[] = [];
  const rows = results.map((result, i) => readResult(fieldsOf(result), `${label} ${i + 1}`, notes));
  const marked = results.flatMap((result, i) => {
    const { text, description } = fieldsOf(result);
    return /<(?!br>)[a-z]|\[\[|@\w{1,20}\[/i.test(stringOf(description) || stringOf(text)) ? [i + 1] : [];
  });
  if (marked.length)
    notes.push(`HTML, links and inline rolls became plain words in these results: ${marked.join(', ')}.`);
  if (stringOf(table.description)) notes.push("The table's description was left out.");
  if (table.replacement === false)
    notes.push('Foundry draws each row of this table once only; here a row can come up again.');
  const formula = stringOf(table.formula);
  const isD66 = formula.replace(/[\s()]/g, '').replace(/(?<!\d)d/g, '1d') === D66_FORMULA;
  const die = formula ? { notation: isD66 ? 'd66' : formula, source: 'formula' } : undefined;
  return { name: stringOf(table.name), die, rows, notes };
}

function readResult(result: Fields, place: string, notes: string[]): DraftRow {
  const range = (listOf(result.range) ?? [result.rangeL, result.rangeH]).map(stringOf);
  if (range.length !== 2 || !range.every((end) => /^-?\d{1,9}$/.test(end)))
    throw new Refusal(`${place}: its "range" must be two whole numbers, such as [1, 4].`);
  const name = stringOf(result.name);
  const html = stringOf(result.description) || stringOf(result.text);
  const words = plainWords(html, place);
  const text = name && words && name !== words ? `${name}: ${words}` : name || words;

  if (result.documentUuid || result.documentId || result.resultId)
    notes.push(
      `${place} links to ${quote(name || words)} elsewhere in Foundry. Its words were kept, without the link.`,
    );
  if (/class="[^"]{0,80}secret/.test(html))
    notes.push(
      `${place} has a secret section, which became part of its text. Make the row secret to hide it.`,
    );
  const { openBelow, openAbove } = fieldsOf(fieldsOf(result.flags).spellstream);
  return {
    place,
    min: openBelow === true ? null : Number(range[0]),
    max: openAbove === true ? null : Number(range[1]),
    text,
  };
}
