import { isDeepStrictEqual } from 'node:util';
import { expect } from '@jest/globals';
import { connect, type OutboxEntry, type Status } from '@spellstream/client';
import { atTheEnd, ok, until, type TestSeat } from '../support/index.js';

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export const wait = (seconds: number) => ({ type: 'AdvanceTime', seconds });

export type Client = ReturnType<typeof clientOf>;

/** The client that the screens use, with the latest of all that it reports. */
export function clientOf({ url }: { url: string }, campaign: string, token: string) {
  const connection = connect({ url, campaign, token, retryAfter: 100 });
  atTheEnd(() => connection.close());
  const client = {
    token,
    view: undefined as any,
    status: 'connecting' as Status,
    outbox: [] as readonly OutboxEntry[],
    send: (draft: object): Promise<any> => connection.send(draft as any),
    reaches: (status: Status) => until(`a client to be ${status}`, () => client.status === status),
    close: () => connection.close(),
  };
  connection.view$.subscribe((view) => (client.view = view));
  connection.status$.subscribe((status) => (client.status = status));
  connection.outbox$.subscribe((outbox) => (client.outbox = outbox));
  return client;
}

/** Call it once play has stopped. */
export async function expectInStep(client: Client, seat: TestSeat): Promise<void> {
  const view = await seat.view();
  const caughtUp = () =>
    client.status === 'live' && isDeepStrictEqual(structuredClone(client.view), structuredClone(view));
  // Giving up is left to the line below, which shows the difference.
  await until('the view', caughtUp).catch(() => undefined);
  expect([client.status, client.view]).toEqual(['live', view]);
}

/** In the order of the log. An export is read from the store, and not from the server's memory. */
export async function storedCommandIds(gm: TestSeat): Promise<string[]> {
  const lines: string[] = (await ok(gm.get('/export'))).trim().split('\n');
  return lines.flatMap((line) => JSON.parse(line).command?.id ?? []);
}
