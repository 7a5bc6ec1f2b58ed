import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@jest/globals';
import fc from 'fast-check';
import { addMage, atTheEnd, cast, newCampaign, seatAt, until, type TestServer } from '../support/index.js';
import { clientOf, expectInStep, storedCommandIds, wait, type Client } from './clients.js';

const SEED = Number(process.env.FAULT_SEED ?? 7420);
const CASTERS = ['hawk', 'wren', 'kite'];
const MOST_COMMANDS_EACH = 20_000;
const COMMANDS_BETWEEN_FAULTS = 5;
/** Each fault strikes in a burst. While it lasts, a trickle of commands shows as much, and costs less. */
const PAUSE_MS = { burst: 5, trickle: 250 };

const casterMoves = (caster: string) => [
  cast(caster, 1),
  cast(caster, 3),
  { type: 'Recharge', caster, amount: 9 },
  cast('nobody'),
];
const GM_MOVES = [
  wait(6),
  wait(86_400),
  cast('villain', 2),
  { type: 'Undo', confirm: true },
  { type: 'Redo', confirm: true },
  ...CASTERS.map((caster) => ({ type: 'SetTrack', caster, track: 'tally', value: 55 })),
  ...CASTERS.map((caster) => ({ type: 'UpdateCaster', caster, status: 'active' })),
];

export type Evening = Awaited<ReturnType<typeof startEvening>>;
/** Each breaks something, waits until that has told, and mends whatever cannot mend itself. */
export type Faults = Record<string, (evening: Evening) => unknown>;

/** A GM and three players, spread over the servers, who keep playing and note each answer. */
export async function startEvening(servers: TestServer[]) {
  const { id, gm, screen, addPlayer } = await newCampaign(servers[0]);
  await gm.play(addMage('villain', { hidden: true }));
  const seats = [{ token: gm.token, moves: GM_MOVES as object[] }];
  for (const caster of CASTERS) {
    await gm.play(addMage(caster));
    seats.push({ token: (await addPlayer(caster, [caster])).token, moves: casterMoves(caster) });
  }
  const acknowledged = await storedCommandIds(gm);
  const refusals = new Set<string>();
  const players = seats.map(({ token }, n) => clientOf(servers[n % servers.length], id, token));
  const clients = [...players, ...servers.map((server) => clientOf(server, id, screen.token))];
  const answered = players.map(() => 0);
  let goal = [...answered];
  let over = false;
  atTheEnd(() => (over = true));

  async function play(client: Client, n: number) {
    const moves = fc.sample(fc.constantFrom(...seats[n].moves), { seed: SEED + n, numRuns: 500 });
    for (; !over && answered[n] < MOST_COMMANDS_EACH; answered[n]++) {
      const sent = client.send(moves[answered[n] % moves.length]);
      const { command } = client.outbox.at(-1)!;
      const { error } = await sent;
      if (error) refusals.add(error.code);
      else acknowledged.push(command.id);
      await sleep(answered.every((count, k) => count > goal[k] + 1) ? PAUSE_MS.trickle : PAUSE_MS.burst);
    }
  }
  const playing = Promise.all(players.map(play));

  const evening = {
    clients,
    async playOn(after: string) {
      goal = answered.map((count) => count + COMMANDS_BETWEEN_FAULTS);
      await until(`play to go on after ${after}`, () => answered.every((count, n) => count >= goal[n]));
    },
    allToldStoreIsDown: () => Promise.all(clients.map((client) => client.reaches('store-down'))),

    /** Every fault once, in the seed's order. */
    async suffer(faults: Faults) {
      const names = Object.keys(faults);
      const order = fc.shuffledSubarray(names, { minLength: names.length });
      await evening.playOn('sitting down');
      for (const name of fc.sample(order, { seed: SEED, numRuns: 1 })[0]) {
        await faults[name](evening);
        await evening.playOn(name);
      }
    },

    async end() {
      over = true;
      await playing;
      expect(refusals).toContain('not-found');
      expect(refusals).not.toContain('internal');
      expect(refusals).not.toContain('id-taken');
    },

    /** The log holds just what was acknowledged, once each, and every client shows what this server does. */
    async expectWholeOn(server: TestServer) {
      await server.ready();
      const stored = await storedCommandIds(seatAt(server, id, gm.token));
      expect(stored.toSorted()).toEqual(acknowledged.toSorted());
      for (const client of clients) await expectInStep(client, seatAt(server, id, client.token));
    },
  };
  return evening;
}

export async function restart(server: TestServer, how: 'kill' | 'stop'): Promise<void> {
  const { code } = await server[how]();
  expect(code).toBe(how === 'stop' ? 0 : null);
  await server.start();
}
