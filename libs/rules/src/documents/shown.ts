// Which tracks, fields of a cast and abilities are drawn for a caster, such as those of their class alone.
import type { Formula } from '@spellstream/protocol';
import type { Ruleset } from '../ruleset.js';
import { OFFERS, type Compiler } from './compiler.js';
import { isRequired } from './fields.js';
import { factsOf } from './run.js';

const SECTIONS = ['tracks', 'spell', 'abilities'] as const;

export function compileShown(compiler: Compiler): Pick<Ruleset, 'unshown'> {
  const { document, input, problems } = compiler.declarations;
  const tests = SECTIONS.flatMap((section) =>
    Object.entries<{ shownIf?: Formula }>(document[section] ?? {}).flatMap(([key, { shownIf }]) => {
      if (shownIf === undefined) return [];
      const path = [section, key, 'shownIf'];
      if (section === 'spell' && isRequired(input[key]!))
        problems.add(path, 'A field that is not always shown needs a default, or must be optional.');
      const { expression } = compiler.scope(OFFERS.gauge).formula(shownIf, path, 'flag');
      return { part: `${section}.${key}`, expression };
    }),
  );
  if (tests.length === 0) return {};
  return {
    unshown(caster, effects, house) {
      const facts = factsOf(caster, effects, house);
      return tests.flatMap(({ part, expression }) => (expression.run(facts) ? [] : [part]));
    },
  };
}
