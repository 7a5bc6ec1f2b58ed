import { defineRuleset, die, fullRest } from '../../kit.js';
import { advise, cast, check } from './cast.js';
import { house, input, sheet, tracks } from './declaration.js';
import { effectiveMagic } from './judge.js';
import { dieOfDamage, rows } from './mishap.js';

export const spellFailure = defineRuleset({
  id: 'spell-failure',
  name: 'Spell Failure',
  summary: 'No daily limit: fatigue, mishaps and maintained spells hold a caster back.',
  sheet,
  input,
  magnitude: 'difficulty',
  tracks,
  house,
  dice: { cast: die('Casting', 20), mishap: die('Mishap', 100), harm: die('Harm', 4) },
  rows,
  effects: { maintained: { title: 'Maintaining', separate: true, ownSpell: true } },
  recharge: fullRest('fatigue'),
  sample: {
    name: 'Ivo',
    sheet: { magic: 2, skill: 3, hitPoints: 12 },
    spells: [
      { name: 'Lantern', input: { difficulty: 10, maintain: true } },
      { name: 'Frost Dart', input: { difficulty: 15, risk: 2 } },
      { name: 'Break the Bridge', input: { difficulty: 20, risk: 4, fatiguing: true } },
    ],
  },
  derive: (mage, own) => ({ effectiveMagic: effectiveMagic(mage, own) }),
  check,
  advise,
  cast,
  trackMoved(turn, mage, track) {
    if (track === 'damage') dieOfDamage(turn, mage);
  },
});
