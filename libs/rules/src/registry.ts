import { Rulebook } from './rulebook.js';
import { catastrophe } from './rulesets/catastrophe/index.js';
import { manaTally } from './rulesets/mana-tally/index.js';

export const standardRulebook = new Rulebook([manaTally, catastrophe]);
