import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from '@jest/globals';
import { DatabaseSync } from '@photostructure/sqlite';
import { restoreBackup } from '@spellstream/event-store';
import { peek } from '../../libs/event-store/src/sqlite/driver.js';
import { damagePageHolding, event, open, readAll, tempFolder } from './support.js';

const GOLDEN = new URL('../formats/golden/1/spellstream.db', import.meta.url);

describe('a database of schema 1', () => {
  let dataDir: string;
  let file: string;
  let stream: string;
  let stored: { type: string; data: unknown }[];

  beforeEach(() => {
    dataDir = tempFolder();
    copyFileSync(GOLDEN, (file = join(dataDir, 'spellstream.db')));
    expect(peek(file, 'SELECT * FROM pragma_user_version')).toBe(1);
    stream = peek(file, 'SELECT name FROM streams') as string;
    const rows = `SELECT json_group_array(json_object('type', type, 'data', json(data))) FROM events`;
    stored = JSON.parse(peek(file, rows) as string);
  });

  it.each(['opened', 'restored'])(
    'keeps its events when %s, gains checksums, and takes metadata',
    async (how) => {
      const folder = how === 'opened' ? dataDir : tempFolder();
      if (how === 'restored') await restoreBackup(folder, file);
      const store = await open(folder);
      await store.append(stream, stored.length, [event('New', {}, { seat: 'gm' })]);
      await store.close();
      expect(await readAll(await open(folder), stream)).toMatchObject([
        ...stored,
        { metadata: '{"seat":"gm"}' },
      ]);
      expect(peek(join(folder, 'spellstream.db'), 'SELECT count(checksum) FROM events')).toBe(
        stored.length + 1,
      );
    },
  );

  it('opens although another campaign has a damaged page', async () => {
    const database = new DatabaseSync(file);
    database.exec(`INSERT INTO streams VALUES (9, 'campaign-harmed');
      WITH RECURSIVE n(n) AS (SELECT 0 UNION SELECT n + 1 FROM n WHERE n < 99)
      INSERT INTO events SELECT 9 << 32 | n, n, 'Step' || n, NULL, json_array(hex(zeroblob(250))) FROM n`);
    database.close();
    damagePageHolding(file, 'Step50');
    expect(await readAll(await open(dataDir), stream)).toMatchObject(stored);
  });
});
