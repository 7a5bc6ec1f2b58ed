import { Refusal, type SetHouseRules } from '@spellstream/protocol';
import { checkFields } from '../fields/check-fields.js';
import type { Turn } from '../turn.js';

export function setHouseRules(turn: Turn, command: SetHouseRules): void {
  const checked = checkFields(turn.rulebook.houseRules, command.rules, 'rules');
  const given = Object.entries(checked).filter(([name]) => command.rules[name] !== undefined);
  if (given.length === 0) throw new Refusal('malformed', 'rules must name at least one house rule.');
  turn.emit({ type: 'HouseRulesSet', rules: Object.fromEntries(given) });
}
