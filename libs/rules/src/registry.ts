import { Rulebook } from './rulebook.js';
import { manaTally } from './rulesets/mana-tally/index.js';

export const standardRulebook = new Rulebook([manaTally]);
