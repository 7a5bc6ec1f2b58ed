import { beforeAll, describe, expect, test } from '@jest/globals';
import { connect } from '@spellstream/client';
import { STORES, atTheEnd, cast, newTable, ok, startServer, until, withId } from '../support/index.js';
import type { TestServer } from '../support/index.js';

const setTally = (value: number) => ({ type: 'SetTrack', caster: 'hawk', track: 'tally', value });

describe.each(STORES)('a live table on %s', (store) => {
  let server: TestServer;
  beforeAll(async () => void (server = await startServer({ store })));

  async function threeScreens(tally: number) {
    const table = await newTable(server);
    await table.gm.play(setTally(tally));
    const [desk, phone, screen] = await Promise.all(
      [table.gm, table.player, table.screen].map((s) => s.connect()),
    );
    return { table, desk, phone, screen };
  }

  test('the GM sees the true tally, and the phone and the screen the believed one', async () => {
    const { table, desk, phone, screen } = await threeScreens(64);
    expect(phone.view.casters.hawk.tracks).toMatchObject({ tally: 64, limit: 65 });

    const answer = await desk.send(withId(cast('hawk', 3, { dice: { backlash: [68] } })));
    expect(answer.events.map(({ type }) => type)).toContain('BacklashRolled');
    // The sender's own patch came before the acknowledgement.
    expect(desk.view.casters.hawk.tracks.tally).toBe(36);
    for (const seat of [phone, screen]) {
      await seat.flush();
      expect(seat.view.casters.hawk).toMatchObject({ tracks: { tally: 73 }, uncertain: true });
    }
    expect(phone.view).toEqual(await table.player.view());
    expect(screen.view).toEqual(await table.screen.view());
    expect(desk.view).toEqual(await table.gm.view());
  });

  test('from 73, the dice 47 and 60 drain the place and knock Hawk out', async () => {
    const { desk, phone } = await threeScreens(73);
    await desk.send(withId(cast('hawk', 3, { dice: { backlash: [47, 60] } })));
    const effects = Object.values(desk.view.effects);
    expect(effects).toContainEqual(expect.objectContaining({ kind: 'drain', place: 'Here' }));
    expect(effects).toContainEqual(expect.objectContaining({ kind: 'knocked-out', caster: 'hawk' }));
    expect((await phone.send(withId(cast('hawk')))).events[0]).toMatchObject({ outcome: 'blocked' });
  });

  test('five phones that cast at the same instant each count once', async () => {
    const { table, screen } = await threeScreens(0);
    const phones = await Promise.all(Array.from({ length: 5 }, () => table.player.connect()));
    await Promise.all(phones.map((phone) => phone.send(withId(cast('hawk', 3)))));
    await screen.flush();
    expect(screen.view.casters.hawk.tracks.tally).toBe(45);
  });

  test('a socket that joins during a burst misses nothing and gets nothing twice', async () => {
    const { table, phone } = await threeScreens(0);
    const burst = Array.from({ length: 60 }, (_, n) => table.gm.play(setTally(n + 1)));
    const late = await Promise.all(
      Array.from({ length: 6 }, (_, n) => burst[n * 8].then(table.player.connect)),
    );
    await Promise.all(burst);
    const view = await table.player.view();
    for (const seat of [phone, ...late]) {
      await seat.flush();
      expect(seat.view).toEqual(view);
    }
  });

  test('after SIGKILL in a burst of casts, each is there once and all three screens recover', async () => {
    const table = await newTable(server);
    const seats = [table.gm, table.player, table.screen].map((seat) => {
      const connection = connect({ url: server.url, campaign: table.id, token: seat.token, retryAfter: 50 });
      atTheEnd(() => connection.close());
      const shown = { seat, connection, view: undefined as any };
      connection.view$.subscribe((view) => (shown.view = view));
      return shown;
    });
    await until('three views', () => seats.every(({ view }) => view));

    const spells = Array.from({ length: 60 }, (_, n) => `Spell ${n}`);
    const acknowledged: string[] = [];
    let killed: Promise<unknown> | undefined;
    const answers = spells.map(async (spell, n) => {
      const answer = await seats[n % 2].connection.send(cast('hawk', 1, { spell }) as any);
      if (acknowledged.push(spell) === 20) killed = server.kill();
      return answer;
    });
    await until('the kill', () => killed);
    expect(acknowledged.length).toBeLessThan(spells.length);
    await server.start();

    for (const answer of await Promise.all(answers)) expect(answer).toHaveProperty('events');
    const stored = (await table.gm.history()).flatMap(({ command }) => command.spell ?? []);
    expect(stored.sort()).toEqual([...spells].sort());
    for (const shown of seats) {
      const view = await shown.seat.view();
      await until('the screen to recover', () => shown.view.log.at(-1).id === view.log.at(-1).id);
      expect(shown.view).toEqual(view);
    }
  });

  test('corrections reach every seat, and survive a restart', async () => {
    const { table, phone } = await threeScreens(0);
    const { gm } = table;
    for (const id of ['first', 'second', 'third']) await table.player.play(cast('hawk', 3, { id }));
    await gm.play({ type: 'Undo', action: 'first', confirm: true });
    await gm.play({ type: 'Amend', action: 'second', change: { spell: '  Breeze ', input: { level: 2 } } });
    await phone.flush();
    expect(phone.view.casters.hawk.tracks.tally).toBe(13);
    const before = [await gm.view(), await gm.history(), await table.player.view()];

    expect((await server.stop()).code).toBe(0);
    await server.start();
    expect([await gm.view(), await gm.history(), await table.player.view()]).toEqual(before);
    expect((await ok(gm.get('/actions/second'))).command.spell).toBe('Breeze');
    await gm.play({ type: 'Redo', confirm: true });
    expect((await gm.view()).casters.hawk.tracks.tally).toBe(22);
  });
});
