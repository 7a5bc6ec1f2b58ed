import { Rulebook } from './rulebook.js';
import { catastrophe } from './rulesets/catastrophe/index.js';
import { manaTally } from './rulesets/mana-tally/index.js';
import { overcasting } from './rulesets/overcasting/index.js';
import { spellFailure } from './rulesets/spell-failure/index.js';
import { spellPoints } from './rulesets/spell-points/index.js';

export const standardRulebook = new Rulebook([
  manaTally,
  spellFailure,
  overcasting,
  spellPoints,
  catastrophe,
]);
