import { parseDie } from '@spellstream/protocol';
import type { Entry, Line, WordsEntry } from '../assemble.js';
import { findDie } from '../die.js';
import { most } from '../draft.js';
import { proseEntries } from './lines.js';
import { BULLET } from './row-start.js';

/** One face for each bullet or, without bullets, for each line. A heading starts the count again. */
export function unnumberedEntries(lines: Line[]): Entry[] {
  const prose = proseEntries(lines).filter(({ text }) => /[^-=_*\s]/.test(text));
  const bulleted = prose.filter(({ text }) => BULLET.test(text)).length > 1;
  const titled = !bulleted && startsWithTitle(prose);
  let face = 0;
  const entries = prose.map((words, i): Entry => {
    if (words.kind !== 'wrap') face = 0;
    if (words.kind !== 'wrap' || (bulleted && !BULLET.test(words.text))) return words;
    if (titled && !i) return { ...words, kind: 'words' };
    const unit = bulleted ? 'bullet' : 'line';
    const notes = face++
      ? []
      : [`The rows have no numbers, so each ${unit} from line ${words.line} was given one face.`];
    return { ...words, kind: 'row', min: face, max: face, text: words.text.replace(BULLET, ''), notes };
  });
  return entries.filter(({ kind }) => kind === 'row').length > 1 ? entries : [];
}

function startsWithTitle([first, ...rest]: WordsEntry[]): boolean {
  if (!first) return false;
  const named = parseDie(findDie(first.text) ?? '');
  const standsApart = !!rest[0]?.afterBlank && !most(rest, ({ afterBlank }) => afterBlank);
  return first.text.endsWith(':') || standsApart || (named.ok && named.die.sides === rest.length);
}
