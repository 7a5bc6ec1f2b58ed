import { expect, it } from '@jest/globals';
import { sendWithRealDice, type DiceReply } from './real-dice.js';

const cast = { type: 'CastSpell', caster: 'hawk', spell: 'Gust', input: {} } as const;

/** A server that asks for these purposes in turn, and a player who gives these replies. */
async function play(purposes: string[], replies: (DiceReply | undefined)[], draft: any = cast) {
  const sent: any[] = [];
  const send = async (command: any): Promise<any> => {
    sent.push(command);
    const purpose = command.roll && purposes.shift();
    return purpose
      ? { error: { code: 'needs-dice', needs: { purpose, sides: 100, count: 1 } } }
      : { events: [] };
  };
  const answer = await sendWithRealDice(draft, send, async () => replies.shift());
  return { answer, last: sent.at(-1) };
}

it('keeps every face through a chain of prompts', async () => {
  const { last } = await play(
    ['backlash', 'duration', 'backlash'],
    [{ faces: [99] }, { faces: [3] }, { faces: [47] }],
  );
  expect(last).toEqual({ ...cast, roll: 'table', dice: { backlash: [99, 47], duration: [3] } });
});

it('lets the server roll the rest, keeping what was typed', async () => {
  const { last } = await play(['backlash', 'duration'], [{ faces: [47] }, { faces: [], rest: true }]);
  expect(last).toEqual({ ...cast, dice: { backlash: [47] } });
});

it('sends nothing more once the player backs out', async () => {
  expect(await play(['backlash'], [undefined])).toEqual({
    answer: undefined,
    last: { ...cast, roll: 'table' },
  });
});

it('leaves alone a command that rolls nothing', async () => {
  expect((await play([], [], { type: 'Undo' })).last).toEqual({ type: 'Undo' });
});
