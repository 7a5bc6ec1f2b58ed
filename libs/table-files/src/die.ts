import { dieSpan, formatDie, isBackwards, parseDie, TABLE_DIE_LIMITS } from '@spellstream/protocol';
import type { RowRange, TableDie } from '@spellstream/protocol';
import { quote, type Draft } from './draft.js';

const COMMON_SIDES = [4, 6, 8, 10, 12, 20, 100, 1000, TABLE_DIE_LIMITS.highestSum];
const D66: TableDie = { count: 2, sides: 6, modifier: 0, digits: true };

export const DIE = String.raw`(?<![a-z\d])\d{0,3}d(?:\d{1,6}|%)(?: ?[+-] ?\d{1,4})?(?![a-z\d])`;
const ANY_DIE = new RegExp(DIE, 'i');

export const findDie = (text: string): string | undefined => ANY_DIE.exec(text)?.[0];

const dice = (count: number, sides: number, modifier = 0): TableDie => ({
  count,
  sides,
  modifier,
  digits: false,
});

/** The die that the rows suggest, and whether it runs exactly from their first number to their last. */
function fit(rows: RowRange[]): { die: TableDie; exact: boolean } {
  const numbers = rows.flatMap(({ min, max }) => [min, max]).filter((n) => n !== null);
  const open = numbers.length < rows.length * 2;
  const low = Math.min(...numbers);
  const high = Math.max(...numbers);
  if (low === 11 && high > 60 && numbers.every((n) => /^[1-6]{2}$/.test(`${n}`)))
    return { die: D66, exact: true };
  if (high < TABLE_DIE_LIMITS.highestSum) {
    if (low === 1 && !open) return { die: dice(1, high), exact: true };
    if (low === 0 && !open && COMMON_SIDES.includes(high + 1))
      return { die: dice(1, high + 1, -1), exact: true };
    if (low >= 1 && low <= 4 && (open && low > 1 ? [6] : COMMON_SIDES).includes(high / low))
      return { die: dice(low, high / low), exact: !open };
  }
  // An open top end is there for modifiers, which reach some way past the die.
  const reach = open && high > 20 ? Math.max(20, high / 2) : high;
  return {
    die: dice(1, COMMON_SIDES.find((sides) => sides >= reach) ?? TABLE_DIE_LIMITS.highestSum),
    exact: false,
  };
}

/** Keeps the die that the file names, and only offers another. */
export function chooseDie(draft: Draft): { die: TableDie; notes: string[]; suggestedDie?: string } {
  const rows = draft.rows.filter((row) => !isBackwards(row));
  const fitting = fit(rows);
  const offer = formatDie(fitting.die);
  const taken = `${offer} was chosen from the rows' numbers.`;
  if (!draft.die) return { die: fitting.die, notes: [`No die is named; ${taken}`] };

  const { notation, source } = draft.die;
  const parsed = parseDie(notation);
  if (!parsed.ok)
    return {
      die: fitting.die,
      notes: [`The ${source} says ${quote(notation)}, which cannot be rolled here; ${taken}`],
    };
  const says = `The ${source} says ${notation}`;
  if (fitting.die.digits && formatDie(parsed.die) === '1d66')
    return { die: D66, notes: [`${says}; it was read as d66, one d6 for the tens and one for the units.`] };

  const named = dieSpan(parsed.die);
  const fitted = dieSpan(fitting.die);
  if (fitting.exact && (named.min !== fitted.min || named.max !== fitted.max))
    return { die: parsed.die, notes: [`${says}; ${offer} fits the rows.`], suggestedDie: offer };
  const unreached = rows.some(
    ({ min, max }) => (min ?? -Infinity) > named.max || (max ?? Infinity) < named.min,
  );
  return {
    die: parsed.die,
    notes: unreached ? [`${says}, which reaches some rows only with a modifier.`] : [],
  };
}
