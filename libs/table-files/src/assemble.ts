import type { RowRange } from '@spellstream/protocol';
import { DIE, findDie } from './die.js';
import { quote, type Draft, type DraftRow } from './draft.js';

export interface Line {
  line: number;
  text: string;
  /** How much space was trimmed from its start, with a tab as four. */
  indent?: number;
}

export interface RowEntry extends Line, RowRange {
  kind: 'row';
  afterBlank: boolean;
  /** The header of its range column, if it has one. */
  header?: string;
  notes: string[];
}

export interface WordsEntry extends Line {
  /** `wrap` may continue the row above; `unread` looks like a row but has no range. */
  kind: 'heading' | 'header' | 'wrap' | 'words' | 'unread';
  afterBlank: boolean;
}

/** One line or record that is not blank, in any format but JSON. */
export type Entry = RowEntry | WordsEntry;

export interface LineDraft extends Draft {
  first: RowEntry;
}

const INSTRUCTION = new RegExp(String.raw`(?:^|\b(?:roll|make|throw) (?:an? )?)(${DIE})`, 'i');
const isRule = ({ text }: Line) => /^[-=_*+|: ]{3,}$/.test(text);

/** Groups rows into tables, and accounts for each line between them as a title, a wrapped row or a note. */
export function assemble(entries: Entry[]): LineDraft[] {
  const drafts: LineDraft[] = [];
  let between: WordsEntry[] = [];
  for (const entry of entries) {
    if (entry.kind !== 'row') {
      if (!isRule(entry)) between.push(entry);
      continue;
    }
    let draft = drafts.at(-1);
    if (draft && !startsTable(draft, between, entry)) {
      const wraps = between.filter(({ kind }) => kind === 'wrap');
      join(draft, wraps);
      skip(
        draft,
        between.filter(({ kind }) => kind !== 'wrap'),
      );
    } else {
      const lead = draft ? between.slice(closeTable(draft, between, true)) : between;
      drafts.push((draft = openTable(lead, entry)));
    }
    const { line, min, max, text, notes } = entry;
    draft.rows.push({ place: `Line ${line}`, min, max, text });
    draft.notes.push(...notes);
    between = [];
  }
  const last = drafts.at(-1);
  if (last) skip(last, between.slice(closeTable(last, between, false)));
  return drafts;
}

function startsTable({ first, rows }: LineDraft, between: WordsEntry[], row: RowEntry): boolean {
  if (row.header !== first.header) return true;
  const start = (range?: RowRange) => range?.min ?? -Infinity;
  if (between.some(({ kind }) => kind === 'heading' || kind === 'header'))
    return start(row) <= start(rows.at(-1));
  const apart = row.afterBlank || between.length > 0;
  const titled = between.some(({ text, afterBlank }) => afterBlank || INSTRUCTION.test(text));
  return (
    apart && rows.length > 1 && (start(row) === start(first) || (titled && start(row) <= start(rows.at(-1))))
  );
}

/** Joins the lines that finish a table's last row, and tells how many they were. */
function closeTable(draft: Draft, after: WordsEntry[], anotherFollows: boolean): number {
  const awaited = draft.rows.at(-1)?.text ? 0 : 1;
  let end = after.findIndex(({ kind, afterBlank }, i) => kind !== 'wrap' || (afterBlank && i >= awaited));
  // With nothing to set it apart, the line just above the next table is that table's title.
  if (end < 0)
    end =
      anotherFollows && after.length > awaited && !/^\p{Ll}/u.test(after.at(-1)?.text ?? '')
        ? after.length - 1
        : after.length;
  join(draft, after.slice(0, end));
  return end;
}

function openTable(lead: WordsEntry[], first: RowEntry): LineDraft {
  const header = lead.findLast(({ kind }) => kind === 'header');
  const title =
    lead.findLast(({ kind }) => kind === 'heading') ??
    lead.find(
      ({ kind, text }) => kind !== 'header' && kind !== 'unread' && text.length <= 80 && !text.endsWith('.'),
    );
  const draft: LineDraft = { first, name: title && nameOf(title.text), rows: [], notes: [] };
  const sources = [
    { source: 'header', notation: findDie(first.header ?? header?.text ?? '') },
    { source: 'title', notation: findDie(title?.text ?? '') },
  ];
  draft.die = sources.find((die): die is Required<Draft>['die'] => die.notation !== undefined);
  const instruction = draft.die ? undefined : lead.findLast(({ text }) => INSTRUCTION.test(text));
  const notation = instruction && INSTRUCTION.exec(instruction.text)?.[1];
  if (notation) {
    draft.die = { notation, source: `text on line ${instruction.line}` };
    draft.notes.push(`Line ${instruction.line}: ${notation} was taken as the table's die.`);
  }
  if (title && title.kind !== 'heading')
    draft.notes.push(`Line ${title.line}: ${quote(title.text)} was taken as the table's name.`);
  skip(
    draft,
    lead.filter((entry) => entry !== title && entry !== header),
  );
  return draft;
}

const nameOf = (title: string) => title.slice(0, 200).replace(/^[#*_\s]+|[#*_:\s]+$/g, '');

function span(lines: Line[]): string {
  const [from, to] = [lines[0]?.line, lines.at(-1)?.line];
  return from === to ? `Line ${from}` : `Lines ${from} to ${to}`;
}

function join(draft: Draft, wraps: WordsEntry[]): void {
  const row: DraftRow | undefined = draft.rows.at(-1);
  if (!row || !wraps.length) return;
  // A range on a line of its own plainly belongs with the next line.
  if (row.text || wraps.length > 1)
    draft.notes.push(`${span(wraps)}: joined to the row on ${row.place.toLowerCase()}.`);
  row.text = (
    row.text + wraps.map(({ text, afterBlank }) => (afterBlank ? '\n' : ' ') + text).join('')
  ).trim();
}

function skip(draft: Draft, skipped: WordsEntry[]): void {
  const prose = skipped.filter(({ kind }) => kind !== 'unread');
  if (prose[0])
    draft.notes.push(`${span(prose)}: skipped text that is not a row, starting ${quote(prose[0].text)}.`);
  for (const { line, text } of skipped.filter(({ kind }) => kind === 'unread'))
    draft.notes.push(`Line ${line}: skipped ${quote(text)}, which has no number or range that can be read.`);
}
