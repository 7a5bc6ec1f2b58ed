import { randomBytes } from 'node:crypto';
import { beforeEach, describe, expect, it } from '@jest/globals';
import {
  AppendTooLargeError,
  eventBytes,
  MAX_APPEND_BYTES,
  StreamDamagedError,
  type EventStore,
  type StoreNotice,
} from '@spellstream/event-store';
import { firstValueFrom } from 'rxjs';
import { startStandIn } from '../stand-in/index.js';
import {
  afterTest,
  becomes,
  event,
  newStream,
  noticesOf,
  open,
  readAll,
  tempFolder,
  times,
  typesIn,
  until,
} from './support.js';

async function standInUrl() {
  const standIn = await startStandIn();
  afterTest(() => standIn.stop());
  return standIn.url;
}

const { EVENTSTORE_URL } = process.env;
const stores = [
  { name: 'SQLite', shared: false, url: async () => undefined },
  { name: 'EventStoreDB (stand-in)', shared: true, url: standInUrl },
  ...(EVENTSTORE_URL ? [{ name: 'EventStoreDB (real)', shared: true, url: async () => EVENTSTORE_URL }] : []),
];

describe.each(stores)('$name', ({ shared, url }) => {
  let openAgain: () => Promise<EventStore>;
  let store: EventStore;
  let stream: string;

  beforeEach(async () => {
    const [dataDir, eventStoreUrl] = [tempFolder(), await url()];
    openAgain = async () => {
      const opened = await open(dataDir, eventStoreUrl);
      await becomes(opened, true);
      return opened;
    };
    store = await openAgain();
    stream = newStream();
  });

  describe('appending', () => {
    it('gives back what was stored, in order and numbered from 0', async () => {
      const data = { name: 'Ilsé 🜂 \u0000 \ud800 "; DROP TABLE', faces: [6, 5], nested: { none: null } };
      expect(await store.append(stream, 0, [event('SpellCast', data), event('TallyRaised')])).toBe(
        'appended',
      );
      expect(await store.append(stream, 2, [event('ClockAdvanced', [1])])).toBe('appended');
      expect(await readAll(store, stream)).toEqual([
        { stream, revision: 0, type: 'SpellCast', data },
        { stream, revision: 1, type: 'TallyRaised', data: {} },
        { stream, revision: 2, type: 'ClockAdvanced', data: [1] },
      ]);
    });

    it('gives back metadata, in the catalogue too', async () => {
      const metadata = { $correlationId: 'a1', seat: 'Ilsé', at: 7 };
      await store.append(stream, 0, [event('CampaignCreated', {}, metadata), event('B')]);
      const first = {
        stream,
        revision: 0,
        type: 'CampaignCreated',
        data: {},
        metadata: JSON.stringify(metadata),
      };
      expect(await readAll(store, stream)).toEqual([first, { stream, revision: 1, type: 'B', data: {} }]);
      expect(await store.readCatalogue()).toContainEqual(first);
    });

    it.each([0, 1])('refuses an append that expects %i events of a stream with 2', async (length) => {
      await store.append(stream, 0, [event('A'), event('B')]);
      expect(await store.append(stream, length, [event('C')])).toBe('conflict');
      expect(await typesIn(store, stream)).toEqual(['A', 'B']);
    });

    it('takes a stream that is shorter than expected for damaged', async () => {
      await expect(store.append(stream, 1, [event()])).rejects.toThrow(StreamDamagedError);
      await store.append(stream, 0, [event('A')]);
      await expect(store.append(stream, 3, [event()])).rejects.toThrow(
        'revision 1: it ends there, but had 3',
      );
      expect(await typesIn(store, stream)).toEqual(['A']);
    });

    it('lets exactly one of many racing appends win', async () => {
      const outcomes = await Promise.all(
        times(20, (n) => store.append(stream, 0, [event(`A${n}`), event(`B${n}`)])),
      );
      const winner = outcomes.indexOf('appended');
      expect(outcomes.filter((outcome) => outcome === 'conflict')).toHaveLength(19);
      expect(await typesIn(store, stream)).toEqual([`A${winner}`, `B${winner}`]);
    });

    it('knows a repeated append, after later ones and after reopening', async () => {
      const [first, second] = [[event('A'), event('B')], [event('C')]];
      await store.append(stream, 0, first);
      await store.append(stream, 2, second);
      expect(await store.append(stream, 0, first)).toBe('appended');
      await store.close();
      store = await openAgain();
      expect(await store.append(stream, 2, second)).toBe('appended');
      expect(await typesIn(store, stream)).toEqual(['A', 'B', 'C']);
    });

    it('takes a partial or reordered repeat for a conflict', async () => {
      const [a, b] = [event('A'), event('B')];
      await store.append(stream, 0, [a, b]);
      expect(await store.append(stream, 1, [b, event('C')])).toBe('conflict');
      expect(await store.append(stream, 0, [b, a])).toBe('conflict');
      expect(await typesIn(store, stream)).toEqual(['A', 'B']);
    });

    it('checks the length, and stores nothing, for an empty append', async () => {
      expect(await store.append(stream, 0, [])).toBe('appended');
      expect(await store.append(stream, 0, [event('A')])).toBe('appended');
      expect(await store.append(stream, 0, [])).toBe('conflict');
      expect(await typesIn(store, stream)).toEqual(['A']);
    });

    it.each([undefined, { seat: 'é' }])(
      'takes exactly the size limit, and not a byte more, with metadata %j',
      async (metadata) => {
        const padded = (length: number) => event('Big', { text: `é${'x'.repeat(length)}` }, metadata);
        const sized = (bytes: number) => padded(bytes - eventBytes(padded(0)));
        const half = MAX_APPEND_BYTES / 2;
        await expect(store.append(stream, 0, [sized(half), sized(half + 1)])).rejects.toThrow(
          AppendTooLargeError,
        );
        expect(await store.append(stream, 0, [sized(half), sized(half)])).toBe('appended');
        expect(await typesIn(store, stream)).toEqual(['Big', 'Big']);
      },
    );

    it('fails a bad append alone', async () => {
      const other = newStream();
      const results = await Promise.allSettled([
        store.append(stream, 0, [event('A')]),
        store.append(newStream(), 5, [event()]),
        store.append(newStream(), 0, [event('Big', { text: 'x'.repeat(MAX_APPEND_BYTES) })]),
        store.append(other, 0, [event('B')]),
      ]);
      const outcomes = results.map((result) => (result.status === 'fulfilled' ? result.value : 'rejected'));
      expect(outcomes).toEqual(['appended', 'rejected', 'rejected', 'appended']);
      expect([await typesIn(store, stream), await typesIn(store, other)]).toEqual([['A'], ['B']]);
      expect(await firstValueFrom(store.available$)).toBe(true);
    });

    it('finishes appends under way before closing, and refuses later ones', async () => {
      const appended = store.append(stream, 0, [event('A')]);
      await store.close();
      expect(await appended).toBe('appended');
      await expect(store.append(stream, 1, [event('B')])).rejects.toMatchObject({ fate: 'not-stored' });
      expect(await typesIn(await openAgain(), stream)).toEqual(['A']);
    });

    it('serves more streams at once than a connection carries calls', async () => {
      const streams = times(250, newStream);
      const outcomes = await Promise.all(streams.map((name, n) => store.append(name, 0, [event(`E${n}`)])));
      expect(new Set(outcomes)).toEqual(new Set(['appended']));
      expect(await Promise.all(streams.map((name) => typesIn(store, name)))).toEqual(
        times(250, (n) => [`E${n}`]),
      );
    });
  });

  describe('reading', () => {
    it('starts at the given revision, and finds nothing past the end', async () => {
      await store.append(stream, 0, [event('A'), event('B'), event('C')]);
      expect((await readAll(store, stream, 1)).map(({ type }) => type)).toEqual(['B', 'C']);
      expect(await readAll(store, stream, 3)).toEqual([]);
      expect(await readAll(store, stream, 99)).toEqual([]);
    });

    it('keeps apart streams whose names are nearly the same', async () => {
      await store.append(stream, 0, [event('A')]);
      for (const name of [`${stream}1`, `${stream}\u0000`, stream.toUpperCase()]) {
        expect(await readAll(store, name)).toEqual([]);
      }
    });

    it.each([1000, 1001])('reads %i events in pages, with other work in between', async (count) => {
      await store.append(
        stream,
        0,
        times(count, (n) => event('E', { n })),
      );
      const seen: unknown[] = [];
      let otherWorkRan = true;
      for await (const page of store.read(stream, 0)) {
        expect([otherWorkRan, page.length > 0 && page.length < count]).toEqual([true, true]);
        seen.push(...page.map(({ revision, data }) => [revision, data]));
        otherWorkRan = false;
        setImmediate(() => (otherWorkRan = true));
      }
      expect(seen).toEqual(times(count, (n) => [n, { n }]));
    });
  });

  describe('the catalogue', () => {
    it('holds the catalogue events of campaign streams, oldest first, and grows with them', async () => {
      const [other, foreign] = [newStream(), `other-${stream}`];
      const ours = async () =>
        (await store.readCatalogue()).filter((found) => [stream, other, foreign].includes(found.stream));
      await store.append(stream, 0, [event('CampaignCreated', { name: 'One' }), event('SpellCast')]);
      await store.append(other, 0, [event('CampaignCreated', { name: 'Two' })]);
      await store.append(foreign, 0, [event('CampaignCreated')]);
      expect(await ours()).toHaveLength(2);
      await store.append(stream, 2, [event('CampaignArchived')]);
      const expected = [
        { stream, revision: 0, type: 'CampaignCreated', data: { name: 'One' } },
        { stream: other, revision: 0, type: 'CampaignCreated', data: { name: 'Two' } },
        { stream, revision: 2, type: 'CampaignArchived', data: {} },
      ];
      expect(await Promise.all([ours(), ours()])).toEqual([expected, expected]);
      await store.close();
      store = await openAgain();
      expect(await ours()).toEqual(expected);
    });

    it('is whole when it is long', async () => {
      await store.append(
        stream,
        0,
        times(600, () => event('CampaignRenamed')),
      );
      expect((await store.readCatalogue()).filter((found) => found.stream === stream)).toHaveLength(600);
    });
  });

  describe('snapshots', () => {
    it('keeps the latest of each stream, outside the stream', async () => {
      expect(await store.loadSnapshot(stream)).toBeUndefined();
      await store.saveSnapshot(stream, 'old');
      await store.saveSnapshot(stream, 'new \u0000 🜂');
      await store.saveSnapshot(newStream(), 'another');
      expect(await store.loadSnapshot(stream)).toBe('new \u0000 🜂');
      expect(await readAll(store, stream)).toEqual([]);
    });

    it('keeps one that is larger than any append, and a small one after it', async () => {
      const large = randomBytes(2.5 * MAX_APPEND_BYTES).toString('base64');
      await store.saveSnapshot(stream, large);
      expect((await store.loadSnapshot(stream)) === large).toBe(true);
      await store.saveSnapshot(stream, 'small');
      expect(await store.loadSnapshot(stream)).toBe('small');
    });
  });

  describe('deleting', () => {
    it('takes away the events, the snapshot and the catalogue entries of one stream, for good', async () => {
      const other = newStream();
      const notices = noticesOf(store);
      for (const name of [stream, other]) await store.append(name, 0, [event('CampaignCreated')]);
      await store.saveSnapshot(stream, 'state');
      await store.readCatalogue();
      await Promise.all([store.delete(stream), store.delete(stream)]);
      expect(notices).toContainEqual({ kind: 'deleted', stream });
      await store.saveSnapshot(stream, 'late');
      for (let opening = 0; opening < 2; opening++) {
        const listed = (await store.readCatalogue()).map((found) => found.stream);
        expect([listed.includes(stream), listed.includes(other)]).toEqual([false, true]);
        expect([await store.loadSnapshot(stream), await readAll(store, stream)]).toEqual([undefined, []]);
        for (const length of [0, 1])
          await expect(store.append(stream, length, [event()])).rejects.toThrow('deleted');
        await expect(readAll(store, stream, 1)).rejects.toThrow('deleted');
        await store.close();
        store = await openAgain();
      }
    });
  });

  if (shared) {
    it("passes one server's broadcasts and deletions to another", async () => {
      const [notices, heard] = [noticesOf(store), [] as any[]];
      store.broadcasts$.subscribe((message: any) => message.stream === stream && heard.push(message.n));
      const other = await openAgain();
      for (const n of [1, 2]) await other.broadcast({ stream, n });
      await other.delete(stream);
      await until(() => notices.some((notice) => notice.kind === 'deleted' && notice.stream === stream));
      expect(heard).toEqual([1, 2]);
      expect(JSON.stringify(notices)).not.toContain('broadcasts');
    });

    it("tells one server how far another's campaigns have grown, and nothing else", async () => {
      const notices: StoreNotice[] = [];
      store.notices$.subscribe(
        (notice) => notice.kind === 'grew' && notice.stream.includes(stream) && notices.push(notice),
      );
      const other = await openAgain();
      await other.saveSnapshot(stream, 'quiet');
      await other.append(`other-${stream}`, 0, [event()]);
      await other.append(stream, 0, [event(), event()]);
      await until(() => notices.length >= 2);
      expect(notices).toEqual([1, 2].map((length) => ({ kind: 'grew', stream, length })));
    });

    it('goes on appending while another server in the process closes', async () => {
      const other = await openAgain();
      await other.append(newStream(), 0, [event()]);
      const appends = times(50, () => store.append(newStream(), 0, [event()]));
      await other.close();
      expect(await Promise.all(appends)).toEqual(times(50, () => 'appended'));
    });
  }
});
