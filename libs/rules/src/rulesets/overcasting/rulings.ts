import { Refusal } from '@spellstream/protocol';
import type { RulingDefinition } from '../../kit.js';
import type { Sheet } from './declaration.js';

const terminal: RulingDefinition<Sheet> = {
  asks: {
    status: {
      kind: 'choice',
      label: 'Their fate',
      optional: true,
      options: [
        { value: 'dead', label: 'Dead' },
        { value: 'transformed', label: 'Transformed' },
      ],
    },
  },
  answer(turn, mage, { status }) {
    if (status) turn.setStatus(mage, status);
  },
};

const halvedAbility: RulingDefinition<Sheet> = {
  asks: { ability: { kind: 'text', label: 'The ability that the player gives up', optional: true } },
  answer(turn, mage, { ability }) {
    if (ability === undefined) return;
    const { abilities = {} } = mage.sheet;
    const names = Object.keys(abilities);
    // A table that keeps its scores on paper only needs it in the log.
    if (names.length === 0) return turn.note(mage, 'ability-halved', `${ability} is halved for good`);

    const name =
      names.find((name) => name === ability) ??
      names.find((name) => name.toLowerCase() === ability.toLowerCase());
    if (name === undefined) {
      throw new Refusal('against-rules', `ability must be one of ${mage.name}’s: ${names.join(', ')}.`);
    }
    const score = abilities[name]!;
    const halved = Math.floor(score / 2);
    turn.note(mage, 'ability-halved', `${name} is halved for good`, { working: `${score} ÷ 2 = ${halved}` });
    turn.emit(
      { type: 'CasterUpdated', caster: mage.id, sheet: { abilities: { ...abilities, [name]: halved } } },
      { seen: 'gm' },
    );
  },
};

export const rulings = { terminal, ability: halvedAbility };
