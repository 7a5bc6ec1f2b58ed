import { catchRefusal, type Values } from '@spellstream/protocol';
import { isConditionOn, underConditions, type Caster, type Effect, type Rulebook } from '@spellstream/rules';

/** Track → the maximum or the sheet's number that its gauge is measured against. No other part of a sheet is public. */
export function gaugeLimits(
  rulebook: Rulebook,
  caster: Caster,
  effects: readonly Effect[],
  house: Values,
): Record<string, number> | undefined {
  const ruleset = rulebook.ruleset(caster.ruleset);
  const own = (): Effect[] => effects.filter((effect) => effect.caster === caster.id);
  const conditions = effects.filter((effect) => isConditionOn(effect, caster));
  const sheet = conditions[0]
    ? underConditions(ruleset, ruleset.sheet, caster.sheet, conditions)
    : caster.sheet;
  let limits: Record<string, number> | undefined;
  for (const track in ruleset.tracks) {
    const against = ruleset.tracks[track]!.gauge?.against;
    if (!against) continue;
    const limit =
      'sheet' in against
        ? sheet[against.sheet]
        : 'maximum' in against && catchRefusal(() => ruleset.maximum?.(caster, track, own(), house));
    if (typeof limit === 'number') limits = { ...limits, [track]: limit };
  }
  return limits;
}
