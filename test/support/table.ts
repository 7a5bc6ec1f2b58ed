import { randomUUID } from 'node:crypto';
import { httpClient, ok } from './http.js';
import type { TestServer } from './server.js';
import { openSocket } from './socket.js';

export const withId = (draft: object) => ({ id: randomUUID(), ...draft });

/** A `mana-tally` caster whose limit is 65. */
export const addMage = (caster: string, more: object = {}) => ({
  type: 'AddCaster',
  caster,
  name: caster[0].toUpperCase() + caster.slice(1),
  ruleset: 'mana-tally',
  sheet: { intelligence: 14, mentalStrength: 15, knowledge: 13, arcana: { air: 3 }, limit: 65 },
  ...more,
});

export const cast = (caster: string, level = 1, more: object = {}) => ({
  type: 'CastSpell',
  caster,
  spell: 'Gust',
  input: { level },
  ...more,
});

export type TestSeat = ReturnType<typeof seatAt>;

/** One token's way into one campaign. Paths are under /api/campaigns/:id. */
export function seatAt(server: TestServer, campaign: string, token: string) {
  const http = httpClient(() => `${server.url}/api/campaigns/${campaign}`, token);
  const send = (draft: object) => http.post('/commands', withId(draft));
  return {
    ...http,
    token,
    send,
    /** Sends a command that has to succeed, and gives its events. */
    play: async (draft: object) => (await ok(send(draft))).events,
    view: () => ok(http.get('/view')),
    connect: () => openSocket(server.url, { campaign, token }),
    /** Every action that this seat may see, newest first. */
    async history(): Promise<any[]> {
      const actions = [];
      for (let cursor = ''; cursor !== null;) {
        const page = await ok(http.get(`/history${cursor && `?cursor=${cursor}`}`));
        actions.push(...page.actions);
        cursor = page.next;
      }
      return actions;
    },
  };
}

export function tableOf(server: TestServer, keys: { id: string; gmToken: string; screenToken: string }) {
  const { id } = keys;
  const gm = seatAt(server, id, keys.gmToken);
  return {
    id,
    keys,
    gm,
    screen: seatAt(server, id, keys.screenToken),
    async addPlayer(name: string, casters: string[]) {
      const seat = await ok(gm.post('/seats', { name, casters }));
      return { id: seat.id as string, link: seat.link as string, ...seatAt(server, id, seat.token) };
    },
  };
}

export const newCampaign = async (server: TestServer, name = 'Test') =>
  tableOf(server, await ok(server.admin.post('/campaigns', { name })));

export type TestTable = Awaited<ReturnType<typeof newTable>>;

/** A campaign with Hawk, and a player who owns him. */
export async function newTable(server: TestServer, name?: string) {
  const table = await newCampaign(server, name);
  await table.gm.play(addMage('hawk'));
  return { ...table, player: await table.addPlayer('Hawk’s player', ['hawk']) };
}
