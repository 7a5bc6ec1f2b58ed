export { labelOf } from './caster-names.js';
export { trackLabels } from './companion.js';
export { conditionOf, isConditionOn, underConditions } from './conditions.js';
export type { CastRequest } from './commands/cast.js';
export type { PastAction } from './commands/reveal.js';
export { rulingDefinition } from './commands/rule.js';
export { unknownTable } from './commands/tables.js';
export { decide, type DecisionContext, type Decision } from './decide.js';
export type { DiceStream } from './dice.js';
export { describeRuleset } from './describe-ruleset.js';
export { checkDocument, compileDocument, namesAt, type NameInScope } from './documents/compile.js';
export { COMPARISON_WORDS } from './documents/formula/explain.js';
export { isComparison, parseFormula, precedenceOf, type Syntax } from './documents/formula/syntax.js';
export { TEMPLATE_PART } from './documents/formula/template.js';
export { readRulesetFile, writeRulesetFile, type RulesetFile } from './documents/yaml.js';
export { withoutRuleset } from './effect-identity.js';
export { evolve, evolveAll, withChanges } from './evolve.js';
export { roundOf } from './evolve-scene.js';
export { labelAt, valueInWords } from './fields/describe-changes.js';
export { fieldsSchema } from './fields/fields-schema.js';
export * from './kit.js';
export {
  asBelieved,
  isKnownName,
  isMistaken,
  isOfUnknownRuleset,
  knownEffects,
  rulesetsAtTable,
  sight,
} from './knowledge.js';
export {
  dangerByMagnitude,
  dangerByRepetition,
  summarizeCast,
  type CastSummary,
  type MagnitudePoint,
  type RepeatedCasts,
} from './odds/lab.js';
export { whyUnavailable } from './odds/availability.js';
export { mustBeHeld } from './odds/holding.js';
export { previewCast } from './odds/preview.js';
export { standardRulebook } from './registry.js';
export { Rulebook } from './rulebook.js';
export { spellView } from './spell-state.js';
export { spellsKnownToOwner } from './spellbook.js';
export { NEW_CAMPAIGN, type Audience, type RecordedEvent } from './state.js';
export { stateFromJson, stateToJson, type StateJson } from './state-json.js';
export { unknownCaster } from './turn.js';
