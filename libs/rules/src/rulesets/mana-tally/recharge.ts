import { DAY } from '@spellstream/protocol';
import { findEffect, on, type RechargeDefinition } from '../../kit.js';
import { auraNear } from './auras.js';
import { rechargeOf, type Sheet } from './declaration.js';

export const recharge: RechargeDefinition<Sheet> = {
  label: 'Recharge',
  track: 'tally',
  oncePerInterval: true,

  schedule(mage) {
    const { everyDays, automatic, conditional } = rechargeOf(mage);
    return { every: everyDays * DAY, when: conditional ? 'never' : automatic ? 'always' : 'resting' };
  },

  blockedBy(turn, mage) {
    const own = findEffect(turn, on(mage), 'no-recharge') ?? findEffect(turn, on(mage), 'no-recharge-aura');
    return (own ?? auraNear(turn, mage, 'no-recharge-aura'))?.title;
  },

  recover: (turn, mage, times) => times * turn.track(mage, 'limit'),

  settle(turn, mage, limits) {
    const { parts, complete } = rechargeOf(mage);
    if (complete) return Infinity;
    // The remainder is carried, so that `parts` recharges clear a full tally exactly.
    const carried = turn.recall(mage, 'carry') + limits;
    turn.remember(mage, 'carry', carried % parts);
    return Math.floor(carried / parts);
  },

  rate(_turn, mage) {
    const { parts, complete } = rechargeOf(mage);
    return complete ? 'the whole tally' : `the limit ÷ ${parts}, remainder carried`;
  },
};
