// Each folder in golden/ is what one format stored for one campaign. Never change one: add another.
import { describe, expect, test } from '@jest/globals';
import { DatabaseSync } from '@photostructure/sqlite';
import { copyFileSync, readFileSync, readdirSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { openStore } from '@spellstream/event-store';
import { ok, scratchFolder, startServer, tableOf, type TestSeat, type TestServer } from '../support/index.js';

const GOLDEN = 'test/formats/golden';
const formats = readdirSync(GOLDEN);

function dataFolder(format: string): string {
  const folder = scratchFolder();
  copyFileSync(join(GOLDEN, format, 'spellstream.db'), join(folder, 'spellstream.db'));
  return folder;
}

function storedEvents(format: string) {
  const database = new DatabaseSync(join(dataFolder(format), 'spellstream.db'));
  const rows = database.prepare('SELECT * FROM events ORDER BY key').all() as any[];
  database.close();
  return rows.map(({ type, data, metadata = null }) => ({ id: randomUUID(), type, data, metadata }));
}

/** What a campaign holds, without the wording, which is free to change. */
async function factsFor(seat: TestSeat) {
  const { clock, casters, effects, rulings = {} } = await seat.view();
  const each = (record: any, fact: (value: any) => unknown) =>
    Object.fromEntries(Object.entries(record).map(([id, value]) => [id, fact(value)]));
  return {
    clock,
    casters: each(casters, ({ name, place, status, tracks }) => ({ name, place, status, tracks })),
    effects: each(effects, ({ endsAt = 'unknown' }) => endsAt),
    rulings: Object.keys(rulings),
    history: (await seat.history()).map(
      ({ id, struck, events }) =>
        `${id}${struck ? ' (struck)' : ''}: ${events.map(({ type }: any) => type).join(' ')}`,
    ),
  };
}

describe.each(formats)('format %s', (format) => {
  const {
    campaign: id,
    gmToken,
    screenToken,
    ...expected
  } = JSON.parse(readFileSync(join(GOLDEN, format, 'expected.json'), 'utf8'));

  async function expectWhole(server: TestServer, keys = { id, gmToken, screenToken }) {
    const { gm, screen } = tableOf(server, keys);
    // Format 1's file lists the struck entries that the screen was then sent.
    const history = expected.screen.history.filter((entry: string) => !entry.includes('(struck)'));
    expect({ gm: await factsFor(gm), screen: await factsFor(screen) }).toEqual({
      ...expected,
      screen: { ...expected.screen, history },
    });
    await gm.play({ type: 'Redo', action: 'slip', confirm: true });
    expect((await gm.history()).filter(({ struck }) => struck)).toEqual([]);
  }

  test('its data folder opens whole', async () => {
    await expectWhole(await startServer({ dataDir: dataFolder(format) }));
  });

  test('its stream opens whole from EventStoreDB', async () => {
    const server = await startServer({ store: 'eventstoredb' });
    const log = { info() {}, warn() {} };
    const store = await openStore({ dataDir: scratchFolder(), eventStoreUrl: server.standIn!.url, log });
    await store.append(`campaign-${id}`, 0, storedEvents(format)).finally(() => store.close());
    await expectWhole(server);
  });

  test('its export imports whole', async () => {
    const server = await startServer();
    await expectWhole(
      server,
      await ok(server.admin.post('/campaigns/import', readFileSync(join(GOLDEN, format, 'export.ndjson')))),
    );
  });
});

test('the golden files hold every type of event that can be stored', () => {
  const declaredIn = (file: string) =>
    [...readFileSync(file, 'utf8').matchAll(/type: '(\w+)';?(?! \|)/g)].map(([, type]) => type);
  const domain = declaredIn('libs/protocol/src/events.ts').filter((type) => type !== 'ActionsStruck');
  const stored = formats.flatMap(storedEvents).map(({ type }) => type);
  const exported = formats
    .map((format) => readFileSync(join(GOLDEN, format, 'export.ndjson'), 'utf8'))
    .join();

  expect(domain.length).toBeGreaterThan(30);
  expect(
    [...domain, ...declaredIn('apps/server/src/log/records.ts'), 'CorrectionMade'].filter(
      (type) => !stored.includes(type),
    ),
  ).toEqual([]);
  expect(domain.filter((type) => !exported.includes(`"type":"${type}"`))).toEqual([]);
});
