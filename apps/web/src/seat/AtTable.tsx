import { randomId, type Connection } from '@spellstream/client';
import { Refusal, type Draft } from '@spellstream/protocol';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { filter, firstValueFrom, from, map, merge, type Observable } from 'rxjs';
import { DicePrompt } from '../dice/DicePrompt.js';
import { sendWithRealDice, type DiceQuestion, type DiceReply } from '../dice/real-dice.js';
import { DialogHost } from '../ui/Dialog.js';
import { OutboxBar } from './OutboxBar.js';
import { keep, recall } from './storage.js';
import { TableContext, type Table } from './table.js';

type Known = Pick<Table, 'connection' | 'seat' | 'catalogue' | 'view' | 'status'>;

/** Fires when no answer will come soon. */
const stalls = ({ status$, outbox$ }: Connection): Observable<'stalled'> =>
  merge(
    status$.pipe(filter((status) => status !== 'live')),
    outbox$.pipe(filter((entries) => entries.some(({ state }) => state === 'held'))),
  ).pipe(map(() => 'stalled'));

/** Gives its children the table, and shows what sending a command brings: dice prompts and the outbox. */
export function AtTable({ children, ...known }: Known & { children: ReactNode }) {
  const { connection, seat, view } = known;
  const [wantsRealDice, setWantsRealDice] = useState(() => recall(`real-dice.${seat.role}`, false));
  const [prompts, setPrompts] = useState<{ key: string; props: ComponentProps<typeof DicePrompt> }[]>([]);
  const mayType = seat.role === 'gm' || view.house.playersTypeDice !== false;

  async function ask(question: DiceQuestion): Promise<DiceReply | undefined> {
    const key = randomId();
    const typed = await new Promise<DiceReply | undefined>((reply) =>
      setPrompts((waiting) => [...waiting, { key, props: { ...question, reply } }]),
    );
    setPrompts((waiting) => waiting.filter((prompt) => prompt.key !== key));
    return typed;
  }

  const send = (draft: Draft) =>
    mayType && wantsRealDice
      ? sendWithRealDice(draft, (next) => connection.send(next), ask)
      : connection.send(draft);

  async function submit(draft: Draft): Promise<boolean> {
    const answer = await firstValueFrom(merge(from(send(draft)), stalls(connection)));
    // The form gives way to the outbox, which shows the command as pending and tells how it ends.
    if (answer === 'stalled') return true;
    if (answer && 'error' in answer) throw new Refusal(answer.error.code, answer.error.message);
    return answer !== undefined;
  }

  function setRealDice(on: boolean): void {
    keep(`real-dice.${seat.role}`, on);
    setWantsRealDice(on);
  }

  const realDice = mayType ? { on: wantsRealDice, set: setRealDice } : null;
  const [prompt] = prompts;
  return (
    <TableContext value={{ ...known, api: connection.api, send, submit, realDice }}>
      <DialogHost>{children}</DialogHost>
      {prompt && <DicePrompt key={prompt.key} {...prompt.props} />}
      {seat.role !== 'screen' && <OutboxBar />}
    </TableContext>
  );
}
