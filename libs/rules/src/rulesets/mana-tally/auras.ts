import { effectsOfKind, isNearby, type Effect, type Turn } from '../../kit.js';
import type { Mage } from './declaration.js';

/** An aura of this kind on anyone nearby. */
export const auraNear = (turn: Turn, mage: Mage, kind: string): Effect | undefined =>
  effectsOfKind(turn, kind).find(({ caster }) => caster !== undefined && isNearby(turn.caster(caster), mage));
