import { MAX_TABLE_FILE_BYTES, type TableFileResult } from '@spellstream/protocol';
import { assemble } from './assemble.js';
import { count, Refusal, type Draft } from './draft.js';
import { finish } from './finish.js';
import { readFoundry } from './foundry/read.js';
import { delimitedEntries, findDelimiter } from './grid/delimited.js';
import { limitLines } from './limit-lines.js';
import { hasPipeTable, readMarkdown } from './prose/markdown.js';
import { numberedEntries } from './prose/numbered.js';
import { unnumberedEntries } from './prose/unnumbered.js';

const MAX_TABLES = 200;

/** Every roll table in a file, or why it cannot be read. The content decides the format; the name helps. */
export function readTableFile(bytes: Uint8Array, fileName: string): TableFileResult {
  const [, stem = '', extension = ''] =
    /^(.*?)(?:\.(\w{1,5}))?$/s.exec(fileName.split(/[/\\]/).at(-1) ?? '') ?? [];
  try {
    const drafts = readDrafts(unfenced(decode(bytes)), extension.toLowerCase());
    if (drafts.length > MAX_TABLES)
      throw new Refusal(
        `The file holds ${count(drafts.length)} tables; the limit is ${MAX_TABLES}. Split it up.`,
      );
    const name = stem.trim() || 'Imported table';
    const [first, ...others] = drafts.map((draft, i) => finish(draft, i ? `${name} ${i + 1}` : name));
    if (first) return { ok: true, tables: [first, ...others] };
    throw new Refusal(
      'No roll table was found. Give each row a line that starts with its number or range, such as 1-4.',
    );
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, message: error.message };
    throw error;
  }
}

function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_TABLE_FILE_BYTES)
    throw new Refusal('The file is larger than the limit of 1 MB. Save the table in a file of its own.');
  const notText = new Refusal(
    'The file is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8"; in a text editor, choose the UTF-8 ' +
      'encoding. From a PDF or a document, copy the table and paste it.',
  );
  if (bytes.includes(0)) throw notText;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw notText;
  }
}

/** A table copied from a chat comes in a code fence. Its lines keep their numbers. */
const unfenced = (text: string) =>
  text.trimStart().startsWith('```') ? text.replace(/^```\w{0,10}$/gm, '') : text;

function readDrafts(text: string, extension: string): Draft[] {
  if (!text.trim()) throw new Refusal('The file is empty.');
  if (/^(?:ya?ml|html?|xml|rtf|pdf)$/.test(extension))
    throw new Refusal(
      `.${extension} files cannot be read. Export the table as JSON or CSV, or copy its text and paste it.`,
    );
  if (extension === 'json' || /^(?:\{\s*["}]|\[\s*[{\]])/.test(text.trimStart())) return readFoundry(text);

  const spreadsheet = extension === 'csv' || extension === 'tsv';
  const delimiter = findDelimiter(text, spreadsheet);
  if ((delimiter === ',' || delimiter === ';') && extension !== 'md')
    return assemble(delimitedEntries(text, delimiter));

  const contents = text.split('\n');
  limitLines(contents.length);
  const lines = contents.map((content, i) => ({
    line: i + 1,
    text: content.trim(),
    indent: content.slice(0, 40).replaceAll('\t', '    ').search(/\S|$/),
  }));
  if (hasPipeTable(lines)) return readMarkdown(lines);
  if (delimiter) return assemble(delimitedEntries(text, delimiter));
  return assemble(numberedEntries(lines) ?? unnumberedEntries(lines));
}
