import type { Turn } from '../../kit.js';
import type { Mage } from './declaration.js';

export function wound(turn: Turn, mage: Mage, amount: number, working?: string): void {
  if (amount === 0) return;
  turn.changeTrack(mage, 'wounds', amount, { working });
  dieOfWounds(turn, mage);
}

export function dieOfWounds(turn: Turn, mage: Mage): void {
  const wounds = turn.track(mage, 'wounds');
  if (wounds >= (mage.sheet.wounds ?? Infinity)) {
    turn.setStatus(mage, 'dead', { working: `wounds reach ${wounds}` });
  }
}
