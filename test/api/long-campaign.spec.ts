// A long campaign opens from a snapshot and holds only its latest actions. None of that may show.
import { describe, expect, test } from '@jest/globals';
import { STORES, cast, newTable, ok, seatAt, startServer, until, type TestServer } from '../support/index.js';
import { changeSnapshot, replacingWord } from '../support/snapshots.js';
import { TICKS_FOR_A_SNAPSHOT as TICKS, playTicks } from '../support/ticks.js';

/** Enough for the first actions to be let go of. */
const FEWER_TICKS = 270;
const first = { id: 'first', ...cast('hawk', 2) };

async function longTable(server: TestServer, ticks = TICKS) {
  const table = await newTable(server);
  const firstAnswer = await ok(table.player.post('/commands', first));
  await ok(table.player.post('/flags'));
  await table.gm.play({ id: 'hex', type: 'AddEffect', kind: 'hex', caster: 'hawk', secret: true });
  await table.gm.play({ id: 'slip', ...cast('hawk', 1) });
  await table.gm.play({ type: 'Undo' });
  await playTicks(server, table, ticks);
  return { ...table, firstAnswer };
}

describe.each(STORES)('on %s', (store) => {
  test('everything old is still there after each restart', async () => {
    const server = await startServer({ store });
    const { gm, player, screen, firstAnswer } = await longTable(server);
    const views = () => Promise.all([gm, player, screen].map((seat) => seat.view()));
    const [before, roster] = [await views(), await ok(gm.get('/roster'))];
    const afresh = async <T>(ask: () => Promise<T>): Promise<T> => {
      await server.stop();
      await server.start();
      return ask();
    };

    expect(await afresh(views)).toEqual(before);
    expect((await ok(gm.get('/roster'))).flags).toEqual(roster.flags);
    expect(await ok(player.post('/commands', first))).toEqual(firstAnswer);
    expect((await afresh(() => gm.post('/commands', first))).body.error.code).toBe('id-taken');
    expect(await afresh(() => gm.history())).toHaveLength(TICKS + 4);
    await afresh(() => gm.play({ type: 'Reveal', action: 'hex' }));
    await afresh(() => gm.play({ type: 'Redo' }));
    const { casters, effects, clock } = await afresh(() => screen.view());
    expect([casters.hawk.tracks.tally, Object.keys(effects), clock]).toEqual([5, ['hex:hawk'], TICKS]);
  });
});

test('a server follows another’s correction of an action that it has let go of', async () => {
  const one = await startServer({ store: 'eventstoredb' });
  const table = await longTable(one, FEWER_TICKS);
  const other = await startServer({ store: one.standIn });
  const screen = await seatAt(other, table.id, table.screen.token).connect();
  await table.gm.play({ type: 'Undo', action: 'first' });
  await until('the undo to arrive', () => screen.view.casters.hawk.tracks.tally === 0);
  expect(screen.view).toEqual(await table.screen.view());
});

test('it opens from its snapshot, and from its log when the snapshot is damaged', async () => {
  const server = await startServer();
  const { gm } = await longTable(server);
  const before = await gm.view();

  await changeSnapshot(server, (snapshot) => snapshot.slice(0, 2000));
  expect(await gm.view()).toEqual(before);
  expect(server.output().stderr).toContain('A snapshot is damaged');
  // A name that is not in the log can only come from the snapshot, which was just made again.
  await changeSnapshot(server, replacingWord('Hawk', 'Kite'));
  expect((await gm.view()).casters.hawk.name).toBe('Kite');
});
