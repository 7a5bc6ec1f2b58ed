// Reads that take real work must not hold up play, outlive their client, or fill the server's memory.
import { expect, test } from '@jest/globals';
import { exportOf } from '../formats/made-export.js';
import { addMage, cast, ok, startServer, tableOf, until, type TestServer } from '../support/index.js';

const mage = addMage('hawk', { sheet: { ...addMage('hawk').sheet, limit: 100_000 } });
const long = exportOf([mage, ...Array.from({ length: 2000 }, () => cast('hawk'))]);

const imported = async (server: TestServer, file: string) =>
  tableOf(server, await ok(server.admin.post('/campaigns/import', file)));

test('a cast and a revocation overtake a flood of searches, which stop when their client has gone', async () => {
  const server = await startServer();
  const { id, gm, screen } = await imported(server, long);
  const hangUp = new AbortController();
  let answered = 0;
  const search = () =>
    fetch(`${server.url}/api/campaigns/${id}/history?search=nothing`, {
      headers: { authorization: `Bearer ${screen.token}` },
      signal: hangUp.signal,
    }).then(() => answered++);
  const flood = Promise.allSettled(Array.from({ length: 400 }, search));
  await until('a search to be answered', () => answered > 0);
  await gm.play(cast('hawk'));
  await ok(gm.post('/seats', { name: 'Late', casters: [] }));
  expect(answered).toBeLessThan(200);

  hangUp.abort();
  await flood;
  // A token's requests are served in order, so this one follows whatever is left of the flood.
  await ok(screen.get('/history?search=nothing'));
  expect(await server.metric('read_seconds_count')).toBeLessThan(200);
});

test('a seat that has had its share of reading is told to wait, and the others are not', async () => {
  const server = await startServer({ env: { SPELLSTREAM_RATE_LIMIT: undefined } });
  const { gm, screen } = await imported(server, long);
  server.setClockSpeed(50);
  const refused = await until('the searches to be refused', async () => {
    const reply = await screen.get('/history?search=nothing');
    return reply.status === 200 ? undefined : reply;
  });
  expect([refused.status, refused.body.error.message]).toEqual([429, expect.stringContaining('reading')]);
  await ok(gm.get('/history?search=gust'));
  await screen.connect();
});

test('a log far larger than the heap can be searched, charted and corrected from its start', async () => {
  // Spellstream 0.1 stored any number of spare faces with a cast.
  const dice = Object.fromEntries([...'abcdefghij'].map((purpose) => [purpose, Array(1000).fill(1)]));
  const heavy = exportOf([mage, ...Array.from({ length: 1800 }, () => cast('hawk'))], (record) =>
    record.command.type === 'CastSpell' ? { ...record, command: { ...record.command, dice } } : record,
  );
  const roomy = await startServer();
  const { keys } = await imported(roomy, heavy);
  await roomy.stop();

  // As numbers in the heap, those faces take 144 MB.
  const server = await startServer({
    dataDir: roomy.dataDir,
    env: { NODE_OPTIONS: '--max-old-space-size=128' },
  });
  const { gm } = tableOf(server, keys);
  expect((await ok(gm.get('/history?search=joins'))).actions).toHaveLength(1);
  expect((await ok(gm.get('/chart?caster=hawk'))).steps).toBe(1801);
  await gm.play({ type: 'Undo', action: 'a0', confirm: true });
  expect((await gm.view()).casters).toEqual({});
});
