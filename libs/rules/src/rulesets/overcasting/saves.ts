import { MONTH, WEEK } from '@spellstream/protocol';
import { PHASE, endEffect, findEffect, on, sum, type EffectDefinition, type Turn } from '../../kit.js';
import { FULL_CURSE, type Mage, type Sheet } from './declaration.js';

export const focusMissing = (turn: Turn, mage: Mage): number =>
  turn.track(mage, 'maxFocus') - turn.track(mage, 'focus');

export function endSoulBurnIfWhole(turn: Turn, mage: Mage): void {
  const burn = findEffect(turn, on(mage), 'soul-burn');
  if (burn && focusMissing(turn, mage) <= 0) endEffect(turn, burn);
}

/** The working goes on the note alone, which is as secret as the effect behind it. */
function save(turn: Turn, mage: Mage, purpose: string, against: string, needed: number): boolean {
  const { total, working } = sum(['d20', turn.roll(mage, purpose)], ['resolve', mage.sheet.resolve]);
  const passed = total >= needed;
  turn.note(mage, purpose, `${passed ? 'passes' : 'fails'} a save against ${against}`, {
    working: `${working}, needing ${needed}`,
    figures: { passed },
  });
  return passed;
}

export const soulBurn: EffectDefinition<Sheet> = {
  title: 'Soul burn',
  detail: () => 'a save each week may restore a point of focus',
  tick: {
    every: WEEK,
    phase: PHASE.saves,
    run(turn, mage) {
      const missing = focusMissing(turn, mage);
      if (missing > 0 && save(turn, mage, 'save', 'soul burn', 10 + missing))
        turn.changeTrack(mage, 'focus', 1);
      endSoulBurnIfWhole(turn, mage);
    },
  },
};

export function succumbToCurse(turn: Turn, mage: Mage): void {
  if (turn.track(mage, 'curse') >= FULL_CURSE) turn.setStatus(mage, 'transformed');
}

export const cursed: EffectDefinition<Sheet> = {
  title: 'Cursed',
  detail: () => `a save each month; at curse ${FULL_CURSE} the change is complete`,
  tick: {
    every: MONTH,
    phase: PHASE.saves,
    run(turn, mage) {
      if (save(turn, mage, 'curse', 'the curse', 20 - turn.track(mage, 'maxFocus'))) return;
      turn.changeTrack(mage, 'curse', 1);
      succumbToCurse(turn, mage);
    },
  },
};
