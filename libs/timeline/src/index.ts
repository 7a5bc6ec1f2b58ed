export {
  amendedCommand,
  isLive,
  packAction,
  unpackAction,
  type Action,
  type PackedAction,
} from './action.js';
export { planCorrection, type CorrectionPlan, type PlanningSoFar } from './plan-correction.js';
export type { Change } from './redecided-actions.js';
export type * from './records.js';
export { proposeRelease, tryHeldCast, type HeldCast } from './release.js';
export { YIELD_EVERY, finish, type Steps } from './steps.js';
export { ActionIndex, HistoryForgotten, type ActionStorage, type PlacedAction } from './action-index.js';
export { Timeline, applyAction, type Actions, type TimelineSnapshot } from './timeline.js';
