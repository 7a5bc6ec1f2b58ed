// The functions that read one document's tracks, effects and lookups.
import { sameName, type DocumentEffect } from '@spellstream/protocol';
import type { Effect } from '../state.js';
import type { Declarations } from './declarations.js';
import { numberOf } from './formula/values.js';
import type { Expression, Facts } from './formula/expression.js';
import { FUNCTIONS } from './formula/functions.js';
import type { FunctionDefinition, Resolver } from './formula/resolve.js';
import { Mistake, type Syntax } from './formula/syntax.js';
import { resolveKey, type KeyChoice } from './formula/template.js';
import { compileLookup } from './lookups.js';

function keyIn(arg: Syntax, resolver: Resolver, known: readonly string[], what: string): KeyChoice {
  const written = arg.kind === 'name' ? arg.name : arg.kind === 'literal' ? String(arg.value) : undefined;
  try {
    if (written === undefined)
      throw new Mistake(`Name ${what} here. Put quotation marks round a key that has a dash.`);
    return resolveKey(written, resolver, known, what);
  } catch (thrown) {
    throw thrown instanceof Mistake ? new Mistake(thrown.message, arg.at + thrown.at) : thrown;
  }
}

export const hasLabel = ({ title }: Effect, label: string | undefined): boolean =>
  label === undefined ||
  title.split(': ').some((_, i, parts) => i > 0 && sameName(parts.slice(i).join(': '), label));

function effects(
  declarations: Declarations,
  type: 'flag' | 'number',
): Pick<FunctionDefinition, 'args' | 'make'> {
  const declared: Readonly<Record<string, DocumentEffect>> = declarations.document.effects ?? {};
  return {
    args: [1, 2],
    make([arg, labelled], resolver) {
      resolver.use('effects', 'Effects', arg!.at);
      const choice = keyIn(arg!, resolver, Object.keys(declared), 'an effect');
      for (const key of choice.keys) resolver.uses.add(`effect:${key}`);
      const label = labelled && resolver.as('text', labelled);
      return {
        kind: 'call',
        type,
        run(facts) {
          const kind = declarations.effectKind(choice.choose(facts));
          const wanted = label && (facts.decide(label.run(facts)) as string);
          const { length } = facts.effects.filter(
            (effect) => effect.kind === kind && hasLabel(effect, wanted),
          );
          return type === 'flag' ? length > 0 : length;
        },
        tell(facts, _tell, value) {
          const key = choice.choose(facts);
          return `${(declared[key]!.title ?? key).toLowerCase()}${type === 'flag' ? ':' : ''} ${value}`;
        },
      };
    },
  };
}

function track({ document: { tracks = {} } }: Declarations): FunctionDefinition {
  return {
    usage: "track('slot{slot}')",
    about: 'A track that is chosen in play.',
    args: [1, 1],
    make([arg], resolver) {
      const choice = keyIn(arg!, resolver, Object.keys(tracks), 'a track');
      const named = new Map(choice.keys.map((key) => [key, resolver.name(`track.${key}`, arg!.at)]));
      const chosen = (facts: Facts): Expression => named.get(choice.choose(facts))!;
      return {
        kind: 'call',
        type: 'number',
        run: (facts) => numberOf(chosen(facts), facts),
        tell: (facts, tell) => tell(chosen(facts)),
      };
    },
  };
}

export function functionsOf(declarations: Declarations): Map<string, FunctionDefinition> {
  const functions = new Map<string, FunctionDefinition>([
    ...Object.entries(FUNCTIONS),
    [
      'has',
      {
        usage: 'has(effect)',
        about: 'Whether an effect is on the caster or their place. A label may follow.',
        ...effects(declarations, 'flag'),
      },
    ],
    [
      'effects',
      {
        usage: 'effects(effect)',
        about: 'How many of an effect are on the caster or their place.',
        ...effects(declarations, 'number'),
      },
    ],
    ['track', track(declarations)],
  ]);
  const { document, problems } = declarations;
  for (const [key, entries] of Object.entries(document.lookups ?? {})) {
    if (functions.has(key))
      problems.add(['lookups', key], `“${key}” is already a function. Pick another name.`);
    else functions.set(key, compileLookup(key, entries, ['lookups', key], problems));
  }
  return functions;
}
