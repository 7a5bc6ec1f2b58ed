// All that a ruleset needs from the core.
export {
  easeEffect,
  effectsOn,
  endEffect,
  findEffect,
  on,
  startEffect,
  witnesses,
  type NewEffect,
} from './effects.js';
export { houseRule } from './house.js';
export { declared } from './rulebook.js';
export * from './ruleset.js';
export type { CampaignState, Caster, Effect, Ruling, Working } from './state.js';
export type { Marks, Turn } from './turn.js';
export { sum, type Term } from './working.js';
export { readTable, type Landing } from './tables/landing.js';
export { applyWritten } from './tables/written-rows.js';
