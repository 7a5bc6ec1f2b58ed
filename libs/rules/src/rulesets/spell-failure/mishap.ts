import type { RowDeclaration } from '@spellstream/protocol';
import { houseRule, type Turn } from '../../kit.js';
import { house, type Input, type Mage } from './declaration.js';

export const rows = {
  misapplied: {
    title: 'Misapplied',
    severity: 'mild',
    text: 'The spell goes off, at the wrong target or with the wrong effect.',
  },
  'self-harm': { title: 'Self-harm', severity: 'serious', text: 'The failed spell turns on its caster.' },
} as const satisfies Record<string, RowDeclaration>;

/** Gives the working of the mishap, if there is one. */
export function rollMishap(turn: Turn, mage: Mage, { result, mishap, risk }: Input): string | undefined {
  if (result) return mishap ? 'as the table rolled' : undefined;
  if (risk === 0) return undefined;
  const strikes = (face: number): boolean => face <= risk ** 2;
  const face = turn.roll(mage, 'mishap', strikes);
  return strikes(face) ? `d100 ${face}, and risk ${risk} squared is ${risk ** 2}` : undefined;
}

export function misapply(turn: Turn, mage: Mage, spell: string, working: string): void {
  turn.backlash(mage, 'misapplied', { working });
  turn.openRuling(mage, 'misapplied', `${spell} is misapplied. Is it the wrong target, or the wrong effect?`);
}

export function harmSelf(turn: Turn, mage: Mage, working: string): void {
  turn.backlash(mage, 'self-harm', { working });
  if (!houseRule(turn.state, house, 'mishapHarm')) return;
  const before = turn.track(mage, 'damage');
  const harm = turn.roll(mage, 'harm', (face) => isFatal(mage, before + face));
  turn.changeTrack(mage, 'damage', harm, { working: `d4 ${harm}` });
  dieOfDamage(turn, mage);
}

const isFatal = (mage: Mage, damage: number): boolean => damage >= (mage.sheet.hitPoints ?? Infinity);

export function dieOfDamage(turn: Turn, mage: Mage): void {
  const damage = turn.track(mage, 'damage');
  if (isFatal(mage, damage)) turn.setStatus(mage, 'dead', { working: `damage reaches ${damage}` });
}
