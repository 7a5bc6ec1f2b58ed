import { Refusal, type RollTable } from '@spellstream/protocol';
import { checkFields } from '../fields/check-fields.js';
import { declared } from '../rulebook.js';
import type { Turn } from '../turn.js';

export function rollTable(
  turn: Turn,
  { table: id, caster: casterId, modifier = 0, input = {} }: RollTable,
): void {
  const ruleset = turn.rulebook.rulesets.find((candidate) => id.startsWith(`${candidate.id}/`));
  const table = ruleset && declared(ruleset.tables, id.slice(ruleset.id.length + 1));
  if (!table) throw new Refusal('not-found', `There is no table "${id}".`);
  if (casterId === undefined)
    throw new Refusal('malformed', `caster is required for a roll on ${table.name}.`);
  const caster = turn.caster(casterId);
  if (caster.ruleset !== ruleset.id) {
    throw new Refusal(
      'against-rules',
      `${table.name} is for ${ruleset.name} casters, and ${caster.name} is not one.`,
    );
  }
  table.force(turn, caster, modifier, checkFields(table.input ?? {}, input, 'input'));
}
