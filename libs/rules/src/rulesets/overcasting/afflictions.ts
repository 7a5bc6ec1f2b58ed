import { on, startEffect, type EffectDefinition, type Turn } from '../../kit.js';
import type { Mage } from './declaration.js';

type Afflictions = Readonly<Record<string, EffectDefinition<unknown>>>;

/** By the purpose of their die, each in the order of its faces. */
export const AFFLICTIONS = {
  affliction: {
    dazed: { title: 'Dazed' },
    blinded: { title: 'Blinded' },
    poisoned: { title: 'Poisoned' },
    confused: { title: 'Confused' },
    'deaf-mute': { title: 'Deaf and mute' },
    frightened: { title: 'Frightened' },
    restrained: { title: 'Restrained' },
    vulnerable: { title: 'Vulnerable', detail: () => 'to damage akin to the spell' },
  },
  severeAffliction: {
    unconscious: { title: 'Unconscious', blocksCasting: true },
    paralyzed: { title: 'Paralyzed', blocksCasting: true },
    petrified: { title: 'Petrified', blocksCasting: true },
    senseless: { title: 'Senseless', detail: () => 'blind, deaf, mute and dazed' },
  },
} as const satisfies Record<string, Afflictions>;

export const kindsOf = (purpose: keyof typeof AFFLICTIONS): string[] => Object.keys(AFFLICTIONS[purpose]);

export function afflict(turn: Turn, mage: Mage, purpose: keyof typeof AFFLICTIONS, permanent = false): void {
  const kinds = kindsOf(purpose);
  const face = turn.roll(mage, purpose, () => 0);
  startEffect(turn, on(mage), {
    kind: kinds[face - 1]!,
    data: permanent ? { permanent } : undefined,
    working: `d${kinds.length} ${face}`,
  });
}
