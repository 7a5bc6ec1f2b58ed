export { amendedCommand, isLive, type Action } from './action.js';
export { planCorrection, type Change, type CorrectionPlan } from './plan-correction.js';
export type * from './records.js';
export { STRIDE, finish, type Steps } from './steps.js';
export { HistoryForgotten } from './ledger.js';
export { Timeline, applied, type TimelineSnapshot } from './timeline.js';
