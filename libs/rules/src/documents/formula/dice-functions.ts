// The functions that read a roll die by die.
import { DOCUMENT_LIMITS } from '@spellstream/protocol';
import { combine, map } from '../../odds/undecided.js';
import { facesInWords, keptCount, type Reading } from '../../pools.js';
import { numberOf, thrownOf } from './values.js';
import type { Expression, Facts } from './expression.js';
import type { FunctionDefinition, Resolver } from './resolve.js';
import { Mistake, isComparison, type Comparison, type Syntax } from './syntax.js';

function diceIn(arg: Syntax, resolver: Resolver, usage: string): Expression {
  const dice = resolver.any(arg);
  if (dice.hasDice) return dice;
  throw new Mistake(
    `This reads dice, or the name of a roll with one kind of dice in it, as in ${usage}.`,
    arg.at,
  );
}

function facesOf(roll: Expression, facts: Facts): string {
  const { pool, dice = [] } = thrownOf(roll, facts);
  return facesInWords(pool, dice);
}

const ofDice = (
  name: string,
  of: Exclude<Reading['of'], 'count' | 'throws'>,
  words: string,
  about: string,
): FunctionDefinition => ({
  usage: `${name}(roll)`,
  about,
  args: [1, 1],
  make([arg], resolver) {
    const dice = diceIn(arg!, resolver, `${name}(3d6)`);
    return {
      kind: 'call',
      type: 'number',
      run: (facts) => thrownOf(dice, facts).read({ of }),
      tell: (facts, _tell, value) =>
        `${words} ${name === 'natural' ? '' : `${facesOf(dice, facts)}: `}${value}`,
    };
  },
});

const ANY = DOCUMENT_LIMITS.number;

const FACES: Record<Exclude<Comparison, '!='>, (face: number) => [from: number, to: number]> = {
  '=': (face) => [face, face],
  '<': (face) => [-ANY, face - 1],
  '<=': (face) => [-ANY, face],
  '>': (face) => [face + 1, ANY],
  '>=': (face) => [face, ANY],
};

const counting = (of: 'count' | 'throws', about: string): FunctionDefinition => ({
  usage: `${of}(roll >= 4)`,
  about,
  args: [1, 1],
  make([arg], resolver) {
    if (arg!.kind !== 'binary' || !isComparison(arg!.operator)) {
      const all = resolver.any(arg!);
      if (of === 'throws' || (!all.hasDice && all.type !== 'list' && all.type !== 'scores'))
        throw new Mistake(
          'This counts the dice of a roll, as in count(pool >= 4), or the items of a list.',
          arg!.at,
        );
      const run = (facts: Facts) => {
        if (!all.hasDice) return map(all.run(facts), (items) => Object.keys(items).length);
        return keptCount(thrownOf(all, facts).pool);
      };
      return { kind: 'call', type: 'number', run };
    }
    const { operator, left, right } = arg as Syntax & { kind: 'binary'; operator: Comparison };
    const dice = diceIn(left, resolver, 'count(pool >= 4)');
    const face = resolver.as('number', right);
    const faceIn = (facts: Facts): number => facts.decide(numberOf(face, facts));
    return {
      kind: 'call',
      type: 'number',
      run(facts) {
        const thrown = thrownOf(dice, facts);
        const showing = ([from, to]: [number, number]) => thrown.read({ of, from, to });
        if (operator !== '!=') return showing(FACES[operator](faceIn(facts)));
        return combine(showing([-ANY, ANY]), showing(FACES['='](faceIn(facts))), (all, those) => all - those);
      },
      tell(facts, _tell, value) {
        const test = {
          '=': '',
          '!=': 'other than ',
          '<': 'under ',
          '<=': 'at most ',
          '>': 'over ',
          '>=': 'at least ',
        }[operator];
        return `${of === 'count' ? 'dice' : of} of ${facesOf(dice, facts)} showing ${test}${faceIn(facts)}: ${value}`;
      },
    };
  },
});

export const DICE_FUNCTIONS: Readonly<Record<string, FunctionDefinition>> = {
  natural: ofDice('natural', 'sum', 'natural', 'What the dice of a roll show, with nothing added.'),
  sum: ofDice('sum', 'sum', 'the sum of', 'The sum of a roll’s dice.'),
  highest: ofDice('highest', 'highest', 'the highest of', 'The highest die of a roll.'),
  lowest: ofDice('lowest', 'lowest', 'the lowest of', 'The lowest die of a roll.'),
  matches: ofDice('matches', 'match', 'the largest match in', 'The most dice of a roll that show one face.'),
  first: ofDice(
    'first',
    'first',
    'the first face of',
    'What an exploding die showed before it was thrown again.',
  ),
  count: counting(
    'count',
    'How many of a roll’s dice pass a test. Also how many dice a roll has, or items a list.',
  ),
  throws: counting('throws', 'As count, but each throw of an exploding die is tested on its own.'),
};
