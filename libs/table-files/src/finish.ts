import { formatDie, isBackwards, LIMITS, rangeProblems } from '@spellstream/protocol';
import { MAX_ROW_CHARACTERS, MAX_TABLE_ROWS } from '@spellstream/protocol';
import type { ImportedRow, ImportedTable } from '@spellstream/protocol';
import { chooseDie } from './die.js';
import { count, quote, Refusal, type Draft, type DraftRow } from './draft.js';

const TITLED = new RegExp(
  String.raw`^(.{0,${LIMITS.nameLength - 1}}?\S): (\S.{0,${MAX_ROW_CHARACTERS - 1}})$`,
  's',
);

/** Holds a draft to the limits of a saved table, and settles its name and its die. */
export function finish(draft: Draft, fallbackName: string): ImportedTable {
  const extra = draft.rows[MAX_TABLE_ROWS];
  if (extra)
    throw new Refusal(`${extra.place}: the table goes past the limit of ${count(MAX_TABLE_ROWS)} rows.`);
  const notes = [...draft.notes];
  const rows = draft.rows.map((row) => {
    const { place, min, max } = row;
    const words = wordsThatFit(row);
    if (words.title) notes.push(`${place}: ${quote(words.title)} was taken as the row's title.`);
    if (isBackwards({ min, max }))
      notes.push(
        `${place}: the range ${min}-${max} runs backwards. The row cannot come up until you correct it.`,
      );
    if (!words.text) notes.push(`${place}: the row has no text.`);
    return { min, max, ...words };
  });
  const name = draft.name || fallbackName;
  if (name.length > LIMITS.nameLength) notes.push(`The name was cut to ${LIMITS.nameLength} characters.`);
  const { die, notes: dieNotes, ...offer } = chooseDie(draft);
  return {
    name: name.slice(0, LIMITS.nameLength),
    die: formatDie(die),
    rows,
    problems: rangeProblems(die, rows),
    notes: [...dieNotes, ...notes],
    ...offer,
  };
}

/** An export puts a row's title in front of its text, which together may pass the limit for a text. */
function wordsThatFit({ place, text: words }: DraftRow): Pick<ImportedRow, 'title' | 'text'> {
  if (words.length <= MAX_ROW_CHARACTERS) return { text: words };
  const [, title, text] = TITLED.exec(words) ?? [];
  if (title && text) return { title, text };
  throw new Refusal(
    `${place}: the row has ${count(words.length)} characters; the limit is ${count(MAX_ROW_CHARACTERS)}.`,
  );
}
