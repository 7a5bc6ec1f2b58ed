import { Refusal, TABLE_DIE_LIMITS, type Faces, type PlayCommand } from '@spellstream/protocol';
import { checkFace, type Die } from './dice.js';
import type { Caster } from './state.js';
import { DURATION_DIE, TABLE_DIE } from './tables/written-rows.js';
import type { Turn } from './turn.js';

/** Every die that this command might roll, as things stand before it. */
export function diceOnOffer(turn: Turn, command: PlayCommand): Die[] {
  if (command.type === 'AdvanceTime') {
    return [...turn.state.casters.values()].flatMap((caster) => diceOf(turn, caster, true));
  }
  const ruled = command.type === 'Rule' ? turn.state.rulings.get(command.ruling)?.caster : undefined;
  const caster = ('caster' in command ? command.caster : undefined) ?? ruled;
  return [...(caster === undefined ? [] : diceOf(turn, turn.caster(caster), false)), ...TABLE_DICE];
}

/** Always on offer, at their largest, so that a refusal tells players nothing of the GM's tables. */
const TABLE_DICE = [TABLE_DIE, DURATION_DIE].map((purpose) => ({
  purpose,
  sides: TABLE_DIE_LIMITS.highestSum,
  secret: false,
}));

const diceOf = (turn: Turn, caster: Caster, timed: boolean): Die[] =>
  Object.entries(turn.rulebook.ruleset(caster.ruleset).dice)
    .filter(([, { perCaster = false }]) => perCaster === timed)
    .map(([purpose]) => turn.die(caster, purpose));

export function checkPurposes(typed: Faces, offered: readonly Die[]): void {
  const unknown = Object.keys(typed).find((purpose) => !offered.some((die) => die.purpose === purpose));
  if (unknown === undefined) return;
  const purposes = offered.map(({ purpose }) => purpose).join(', ') || 'none';
  throw new Refusal('malformed', `dice.${unknown} is not a die of this command (dice: ${purposes}).`);
}

/** Faces that were used were checked against the die that took them; the spare ones must make sense too. */
export function checkSpareFaces(
  typed: Faces,
  offered: readonly Die[],
  countUsed: (purpose: string) => number,
): void {
  for (const die of offered) {
    for (const face of typed[die.purpose]?.slice(countUsed(die.purpose)) ?? []) checkFace(die, face);
  }
}
