import { DAY, Refusal, describeDuration, secondsUntilDawn, sameName } from '@spellstream/protocol';
import type { Turn } from '../../kit.js';
import { type Mage } from './declaration.js';

const today = (turn: Turn): number => Math.floor(turn.state.clock / DAY);

/** Nothing, for a spell with no limit. A count is kept with its day, so dawn needs no event to clear it. */
export function dailyUses(
  turn: Turn,
  mage: Mage,
  spell: string,
): { name: string; used: number; allowed: number } | undefined {
  const limit = Object.entries(mage.sheet.dailyUses ?? {}).find(([name]) => sameName(name, spell));
  if (!limit) return undefined;
  const [name, allowed] = [limit[0].toLowerCase(), limit[1]];
  const used = turn.recall(mage, `usedOn:${name}`) === today(turn) ? turn.recall(mage, `used:${name}`) : 0;
  return { name, used, allowed };
}

export function checkDailyUses(turn: Turn, mage: Mage, spell: string): void {
  const uses = dailyUses(turn, mage, spell);
  if (!uses || uses.used < uses.allowed) return;
  const dawn = describeDuration(secondsUntilDawn(turn.state.clock));
  const advice = uses.allowed > 0 ? `They return at dawn, in ${dawn}.` : 'The sheet gives it none.';
  throw new Refusal('against-rules', `${mage.name} has no uses of ${spell} left today. ${advice}`);
}

export function spendDailyUse(turn: Turn, mage: Mage, spell: string): void {
  const uses = dailyUses(turn, mage, spell);
  if (!uses) return;
  turn.note(mage, 'daily-use', `spends a daily use of ${spell}`, {
    working: `${uses.allowed - uses.used - 1} of ${uses.allowed} left today`,
  });
  turn.remember(mage, `usedOn:${uses.name}`, today(turn));
  turn.remember(mage, `used:${uses.name}`, uses.used + 1);
}
