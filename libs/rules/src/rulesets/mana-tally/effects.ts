import type { EffectDefinition } from '../../kit.js';
import type { Sheet } from './declaration.js';
import { statHalved } from './stats.js';

export const effects = {
  'no-casting': { title: 'Cut off from magic', blocksCasting: true },
  'knocked-out': { title: 'Knocked out', blocksCasting: true },
  nightmares: { title: 'Nightmares' },
  nausea: { title: 'Nausea and headaches' },
  marked: { title: 'Marked by magic' },
  'mental-disadvantage': { title: 'Mental disadvantage', separate: true },
  'physical-disadvantage': { title: 'Physical disadvantage', separate: true },
  'stat-halved': statHalved,
  'dampening-aura': { title: 'Dampening aura' },
  'hindering-aura': { title: 'Hindering aura' },
  'backlash-aura': { title: 'Backlash aura' },
  'extra-roll': { title: 'Extra backlash roll' },
  'no-recharge': { title: 'Cannot recharge' },
  'no-recharge-aura': { title: 'No-recharge aura' },
  'tally-unknown': { title: 'Tally unknown', masks: 'tally' },
  'runaway-spell': { title: 'Runaway spell', separate: true },
  node: { title: 'Mana node', on: 'place' },
  drain: { title: 'Mana drain', on: 'place' },
  sinkhole: { title: 'Mana sinkhole', on: 'place', blocksCasting: true },
  'chain-reaction': { title: 'Chain reaction', on: 'place' },
} as const satisfies Record<string, EffectDefinition<Sheet>>;

export type EffectKind = keyof typeof effects;
