import { ROUND, plural } from '@spellstream/protocol';
import {
  effectsOn,
  on,
  startEffect,
  witnesses,
  type Cast,
  type EffectDefinition,
  type Turn,
} from '../../kit.js';
import { boost, describeBoost } from './boosts.js';
import type { Input, Mage, Sheet } from './declaration.js';

export const effects = {
  'lasting-spell': { title: 'Lasting spell', separate: true, ownSpell: true },
  boost,
} as const satisfies Record<string, EffectDefinition<Sheet>>;

export function linger(turn: Turn, mage: Mage, { spell, input }: Cast<Input>): void {
  if (input.rounds === undefined) return;
  startEffect(turn, on(mage), {
    kind: input.boost ? 'boost' : 'lasting-spell',
    label: spell,
    seconds: input.rounds === 'permanent' ? null : input.rounds * ROUND,
    data: input.boost,
    working: input.boost && describeBoost(input.boost),
  });
}

/** Rounds are counted from when each spell began, so that short advances add up to a long one. */
export function actEachRound(turn: Turn, mage: Mage, seconds: number): void {
  const { clock } = turn.state;
  for (const { id, kind, title, since, endsAt, sightings } of effectsOn(turn, mage)) {
    if (!Object.hasOwn(effects, kind)) continue;
    const roundsBy = (moment: number): number => Math.floor((moment - since) / ROUND);
    const times = roundsBy(Math.min(clock + seconds, endsAt ?? Infinity)) - roundsBy(clock);
    if (times <= 0) continue;
    turn.note(mage, 'spell-acts', `${title} acts ${times === 1 ? 'once' : plural(times, 'time')}`, {
      ...witnesses(sightings),
      figures: { effect: id, times },
    });
  }
}
