import { describe, expect, test } from '@jest/globals';
import { DatabaseSync } from '@photostructure/sqlite';
import { join } from 'node:path';
import { STORES, cast, newTable, ok, startServer, tableOf, type TestServer } from '../support/index.js';
import { TICKS_FOR_A_SNAPSHOT, playTicks } from '../support/ticks.js';

const ROWS = 10_000;
// Words that hardly compress, so that the stores meet the table at its full size.
const wordsFor = (n: number) =>
  `Omen ${Array.from({ length: 7 }, (_, i) =>
    Math.abs(Math.sin(n * 7 + i))
      .toString(36)
      .slice(2, 10),
  ).join(' ')}`;
const FILE = Array.from({ length: ROWS }, (_, i) => `${`${i + 1}`.padStart(4, '0')} ${wordsFor(i)}`).join(
  '\n',
);

function snapshotsOf({ standIn, dataDir }: TestServer): number {
  if (standIn) return standIn.streams('snapshot-').length;
  const database = new DatabaseSync(join(dataDir, 'spellstream.db'));
  const { length } = database.prepare('SELECT 1 FROM snapshots').all();
  database.close();
  return length;
}

describe.each(STORES)('a table of 10,000 rows on %s', (store) => {
  test('is imported, stands in for a d100, and outlasts undo, a snapshot and an export', async () => {
    const server = await startServer({ store });
    const played = await newTable(server);
    const { gm, player } = played;
    const { die, rows, problems, doubts } = await ok(gm.post('/table-files', FILE));
    expect([die, rows.length, problems, doubts]).toEqual(['d10000', ROWS, [], []]);
    const table = { name: 'Omens', die, rows, replaces: 'mana-tally/backlash' };
    await gm.play({ type: 'SaveTable', table: 'omens', ...table });
    await gm.play({ type: 'Undo' });
    expect((await gm.get('/tables/omens')).status).toBe(404);
    await gm.play({ type: 'Redo' });

    await gm.play({ type: 'SetTrack', caster: 'hawk', track: 'tally', value: 65 });
    const { odds } = await ok(player.post('/previews', cast('hawk')));
    expect([odds.backlash, odds.lines.length]).toEqual([1, 50]);
    expect(odds.lines[0].chance).toBeCloseTo(1 / ROWS, 9);
    const rolled = await gm.play(cast('hawk'));
    expect(JSON.stringify(rolled)).toContain('Omen ');
    expect(JSON.stringify(await gm.view()).length).toBeLessThan(20_000);

    await playTicks(server, played, TICKS_FOR_A_SNAPSHOT);
    await server.stop();
    expect(snapshotsOf(server)).toBeGreaterThan(0);
    await server.start();
    expect(await ok(gm.get('/tables/omens'))).toEqual(table);

    const copy = tableOf(
      server,
      await ok(server.admin.post('/campaigns/import', (await gm.get('/export')).text)),
    );
    expect(await ok(copy.gm.get('/tables/omens'))).toEqual(table);
  }, 120_000);
});
