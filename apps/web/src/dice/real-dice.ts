import type { CommandAnswer, DiceNeeded, Draft, Faces, Rolls } from '@spellstream/protocol';

/** With `rest`, the server rolls whatever these faces leave open. */
export interface DiceReply {
  faces: readonly number[];
  rest?: true;
}

export interface DiceQuestion {
  draft: Draft;
  needs: DiceNeeded;
}

const ROLLING: readonly Draft['type'][] = ['CastSpell', 'AdvanceTime', 'Rule', 'RollTable'];

/** Sends a command, and asks for each roll that it turns out to need. Faces already typed are kept. */
export async function sendWithRealDice(
  draft: Draft,
  send: (draft: Draft) => Promise<CommandAnswer>,
  /** With no reply, the command is given up. */
  ask: (question: DiceQuestion) => Promise<DiceReply | undefined>,
): Promise<CommandAnswer | undefined> {
  if (!ROLLING.includes(draft.type)) return send(draft);
  let rolls: Rolls = { roll: 'table' };
  for (;;) {
    const answer = await send({ ...draft, ...rolls });
    const needs = 'error' in answer ? answer.error.needs : undefined;
    if (!needs) return answer;
    const typed = await ask({ draft, needs });
    if (!typed) return undefined;
    const faces = [...(rolls.dice?.[needs.purpose] ?? []), ...typed.faces];
    const dice: Faces | undefined = faces.length > 0 ? { ...rolls.dice, [needs.purpose]: faces } : rolls.dice;
    rolls = { ...(dice && { dice }), ...(!typed.rest && { roll: 'table' }) };
  }
}
