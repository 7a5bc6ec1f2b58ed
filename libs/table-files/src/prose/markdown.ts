import { assemble, type Entry, type Line, type WordsEntry } from '../assemble.js';
import { most, type Draft } from '../draft.js';
import { holdsRange, likelyRangeColumn, namesRoll } from '../grid/columns.js';
import { gridEntries, gridRecord } from '../grid/grid.js';
import { proseEntries } from './lines.js';
import { numberedEntries } from './numbered.js';

const cellsOf = (text: string) =>
  text
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|'));

const isUnderline = ({ text }: Line) =>
  text.includes('|') && text.includes('-') && cellsOf(text).every((cell) => /^:?-+:?$/.test(cell.trim()));

const startsPipeTable = (lines: Line[], i: number) => {
  const [header, underline] = [lines[i], lines[i + 1]];
  return !!header?.text.includes('|') && !!underline && isUnderline(underline);
};

const unquoted = (lines: Line[]) =>
  lines.map(({ text, ...line }) => ({ ...line, text: text.replace(/^>\s*/, '') }));

export const hasPipeTable = (file: Line[]): boolean =>
  unquoted(file).some((_, i, lines) => startsPipeTable(lines, i));

const asWords = (lines: Line[]) =>
  proseEntries(lines).map((entry): WordsEntry =>
    entry.kind === 'heading' ? entry : { ...entry, kind: 'words' },
  );

/** Pipe tables and numbered lists among prose. Those that say they are rolled on come first. */
export function readMarkdown(file: Line[]): Draft[] {
  const lines = unquoted(file);
  const parts: Entry[][] = [];
  let proseFrom = 0;
  const endProse = (end: number) => {
    const prose = lines.slice(proseFrom, end);
    parts.push(numberedEntries(prose) ?? asWords(prose));
  };
  for (let i = 0; i < lines.length; i++) {
    if (!startsPipeTable(lines, i)) continue;
    endProse(i);
    proseFrom = tableEnd(lines, i + 2);
    parts.push(pipeTableEntries(lines.slice(i, proseFrom)));
    i = proseFrom - 1;
  }
  endProse(lines.length);
  const drafts = assemble(parts.flat());
  const isRolled = ({ die, first }: (typeof drafts)[number]) =>
    first.header ? namesRoll(first.header) || !!die : !!die;
  return [...drafts.filter(isRolled), ...drafts.filter((draft) => !isRolled(draft))];
}

/** Blank lines end a table in Markdown, but a row pasted after one is still meant as a row. */
function tableEnd(lines: Line[], from: number): number {
  let end = from;
  for (let i = from; i < lines.length && !startsPipeTable(lines, i); i++) {
    const text = lines[i]?.text ?? '';
    if (i === end ? text.includes('|') : text.startsWith('|')) end = i + 1;
    else if (text) break;
  }
  return end;
}

function pipeTableEntries(lines: Line[]): Entry[] {
  const all = lines
    .filter((line, i) => i === 0 || (i > 1 && /[^|\s]/.test(line.text)))
    .map(({ line, text }) => gridRecord(line, cellsOf(text), false));
  // Markdown insists on a header, so a table without one has its first row there.
  const header = holdsRange(all[0]?.cells[0]) ? undefined : all[0];
  const records = header ? all.slice(1) : all;
  const likelyColumn = likelyRangeColumn(records.map(({ cells }) => cells));
  if (likelyColumn === undefined) return asWords(lines);
  const isRollTable =
    namesRoll(header?.cells[likelyColumn]) ||
    (likelyColumn === 0 && most(records, ({ cells }) => holdsRange(cells[0])));
  return isRollTable ? gridEntries({ header, records, likelyColumn, delimiter: '|' }) : asWords(lines);
}
