import { Refusal } from '@spellstream/protocol';
import type { RulingDefinition } from '../../kit.js';
import { land, type Redirected } from './backlash.js';
import type { Mage, Sheet } from './declaration.js';

/** The server does not know who stands where, so the GM says whom a redirected row strikes. */
export const redirect: RulingDefinition<Sheet> = {
  asks: {
    caster: {
      kind: 'caster',
      label: 'Who takes it',
      hint: 'For a bystander, name them in the note instead.',
      optional: true,
    },
  },
  answer(turn, source, { caster }, { data }) {
    if (caster === undefined) return;
    const target = turn.caster(caster);
    if (target.ruleset !== source.ruleset || target.status !== 'active') {
      throw new Refusal(
        'against-rules',
        `${target.name} is not an active Mana Tally caster. Name them in the note instead.`,
      );
    }
    land(turn, target as Mage, data as unknown as Redirected);
  },
};
