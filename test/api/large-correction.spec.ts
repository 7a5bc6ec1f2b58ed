import { expect, test } from '@jest/globals';
import { exportOf } from '../formats/made-export.js';
import { addMage, cast, ok, startServer, tableOf, until } from '../support/index.js';

/** Many appends' worth, and more than `keep` could list. */
const CASTS = 5100;

test('a change to thousands of later actions survives a kill part-way, and can be made, redone, kept and exported', async () => {
  const server = await startServer();
  const file = exportOf([
    addMage('hawk', { sheet: { ...addMage('hawk').sheet, limit: 100_000 } }),
    // At a mana drain, each of these costs 4 and not 1.
    { type: 'AddEffect', kind: 'drain', place: 'Here' },
    ...Array.from({ length: CASTS }, () => cast('hawk', 1)),
  ]);
  const { gm } = tableOf(server, await ok(server.admin.post('/campaigns/import', file)));
  const tally = async (seat = gm) => (await seat.view()).casters.hawk.tracks.tally;
  const undo = { id: 'undo', type: 'Undo', action: 'a1' };

  const { error } = (await gm.send(undo)).body;
  expect(error.overview.totals.changes).toBe(CASTS);
  expect(error.changes.length).toBeLessThan(500);

  const appends = await server.metric('appends_total');
  const lost = gm.send({ ...undo, confirm: error.token }).catch(() => 'lost');
  await until(
    'the correction to be partly stored',
    async () => (await server.metric('appends_total')) > appends + 3,
    5,
  );
  await server.kill();
  expect(await lost).toBe('lost');
  await server.start();
  expect(await tally()).toBe(4 * CASTS);

  await gm.play({ ...undo, confirm: error.token });
  expect(await tally()).toBe(CASTS);
  const copy = tableOf(server, await ok(server.admin.post('/campaigns/import', await ok(gm.get('/export')))));
  expect(await tally(copy.gm)).toBe(CASTS);

  await gm.play({ type: 'Redo', confirm: true });
  expect(await tally()).toBe(4 * CASTS);
  await gm.play({ type: 'Undo', action: 'a1', keep: 'all', confirm: true });
  await server.kill();
  await server.start();
  expect(await gm.view()).toMatchObject({ casters: { hawk: { tracks: { tally: 4 * CASTS } } }, effects: {} });
});
