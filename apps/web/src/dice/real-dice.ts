import type { CommandAnswer, DiceNeeded, Draft, Faces, Rolls } from '@spellstream/protocol';

/** With `rest`, the server rolls whatever these faces leave open. */
export interface DiceReply {
  faces: readonly number[];
  rest?: true;
}

export interface DiceQuestion {
  draft: Draft;
  needs: DiceNeeded;
  turn: number;
  /** With nothing, the command is given up. */
  reply: (reply?: DiceReply) => void;
}

const ROLLING: readonly Draft['type'][] = ['CastSpell', 'AdvanceTime', 'Rule', 'RollTable'];

/** Sends a command, and asks for each roll that it turns out to need. Faces already typed are kept. */
export async function sendWithRealDice(
  draft: Draft,
  send: (draft: Draft) => Promise<CommandAnswer>,
  ask: (question: DiceQuestion | undefined) => void,
): Promise<CommandAnswer | undefined> {
  if (!ROLLING.includes(draft.type)) return send(draft);
  let rolls: Rolls = { roll: 'table' };
  for (let turn = 0; ; turn++) {
    const answer = await send({ ...draft, ...rolls });
    const needs = 'error' in answer ? answer.error.needs : undefined;
    if (!needs) return answer;
    const typed = await new Promise<DiceReply | undefined>((reply) => ask({ draft, needs, turn, reply }));
    ask(undefined);
    if (!typed) return undefined;
    const faces = [...(rolls.dice?.[needs.purpose] ?? []), ...typed.faces];
    const dice: Faces | undefined = faces.length > 0 ? { ...rolls.dice, [needs.purpose]: faces } : rolls.dice;
    rolls = { ...(dice && { dice }), ...(!typed.rest && { roll: 'table' }) };
  }
}
