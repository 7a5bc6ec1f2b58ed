import { dieSpan, MAX_TABLE_FILE_BYTES, parseDie, type PlainTable } from '@spellstream/protocol';
import { toHtml } from './text.js';

export const D66_FORMULA = '1d6*10+1d6';

/**
 * Each version of Foundry drops the fields that it does not know, so the words go in both `text`
 * (up to v12) and `description` (from v13). Type 0 is "text"; newer versions migrate it.
 */
export function toFoundryJson({ name, die: notation, rows }: PlainTable): string {
  const parsed = parseDie(notation);
  if (!parsed.ok) throw new RangeError(`Cannot export the die ${notation}. ${parsed.message}`);
  const span = dieSpan(parsed.die);
  const results = rows.map(({ min, max, text }) => {
    // Foundry has no open ends: the range stops at the die's, and a flag remembers.
    const low = min ?? Math.min(span.min, max ?? span.min);
    const high = max ?? Math.max(span.max, low);
    const open = min === null || max === null;
    const html = toHtml(text);
    return {
      type: 0,
      text: html,
      description: html,
      range: [low, high],
      weight: Math.max(1, high - low + 1),
      drawn: false,
      flags: open ? { spellstream: { openBelow: min === null, openAbove: max === null } } : {},
    };
  });
  const { count, sides, modifier, digits } = parsed.die;
  const formula = digits ? D66_FORMULA : `${count}d${sides}${modifier > 0 ? '+' : ''}${modifier || ''}`;
  const table = { name, formula, replacement: true, displayRoll: true, results };
  const roomy = `${JSON.stringify(table, null, 2)}\n`;
  if (Buffer.byteLength(roomy) <= MAX_TABLE_FILE_BYTES) return roomy;
  // The import would refuse that, so the words are written for new versions alone, without indents.
  return `${JSON.stringify(table, (key, value: unknown) => (key === 'text' ? undefined : value))}\n`;
}
