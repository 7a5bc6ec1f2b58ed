import type { Line, WordsEntry } from '../assemble.js';
import { DIE } from '../die.js';

const HEADER = new RegExp(
  String.raw`^(?:${DIE}|roll|range)(?:[\s|:]{1,40}(?:result|effect|outcome|event|description|text)s?)?$`,
  'i',
);

/** The lines that are not blank, before any is known to be a row. */
export function proseEntries(lines: Line[]): WordsEntry[] {
  return lines.flatMap(({ line, text, indent }, i): WordsEntry[] => {
    if (!text) return [];
    const underlined = /^={3,}$/.test(lines[i + 1]?.text ?? '');
    // A wrapped line may be just `1d6`, so a header must have more or stand apart.
    const afterBlank = !lines[i - 1]?.text;
    const isHeader = HEADER.test(text) && (afterBlank || /\s/.test(text));
    const kind = /^#{1,6}\s/.test(text) || underlined ? 'heading' : isHeader ? 'header' : 'wrap';
    return [{ kind, line, text, indent, afterBlank }];
  });
}
