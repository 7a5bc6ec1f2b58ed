import { DAY } from '@spellstream/protocol';
import { findEffect, on, type RechargeDefinition } from '../../kit.js';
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
    const aura = [mage, ...turn.nearby(mage)]
      .map((one) => findEffect(turn, on(one), 'no-recharge-aura'))
      .find(Boolean);
    return (findEffect(turn, on(mage), 'no-recharge') ?? aura)?.title;
  },

  recover(turn, mage, times) {
    const { parts, complete } = rechargeOf(mage);
    if (complete) return Infinity;
    // The remainder is carried, so that `parts` recharges clear a full tally exactly.
    const carried = turn.recall(mage, 'carry') + times * turn.track(mage, 'limit');
    turn.remember(mage, 'carry', carried % parts);
    return Math.floor(carried / parts);
  },

  rate(_turn, mage) {
    const { parts, complete } = rechargeOf(mage);
    return complete ? 'the whole tally' : `the limit ÷ ${parts}, remainder carried`;
  },
};
