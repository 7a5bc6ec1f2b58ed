import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { EventStoreDBClient, jsonEvent } from '@eventstore/db-client';
import { StreamDamagedError, type EventStore } from '@spellstream/event-store';
import { firstValueFrom } from 'rxjs';
import { startStandIn, type StandIn } from '../stand-in/index.js';
import { becomes, event, newStream, noticesOf, open, readAll, salvaged, typesIn, until } from './support.js';

const { EVENTSTORE_URL } = process.env;

describe.each(EVENTSTORE_URL ? ['the stand-in', 'a real EventStoreDB'] : ['the stand-in'])(
  'a stream in %s',
  (server) => {
    let standIn: StandIn;
    let url: string;
    let operator: EventStoreDBClient;
    let store: EventStore;
    let stream: string;

    beforeAll(async () => {
      standIn = await startStandIn();
      url = server === 'the stand-in' ? standIn.url : EVENTSTORE_URL!;
      operator = EventStoreDBClient.connectionString(`${url}&keepAliveInterval=20000`);
    });

    afterAll(async () => {
      await operator.dispose();
      await standIn.stop();
    });

    beforeEach(async () => {
      [store, stream] = [await open('', url), newStream()];
      await becomes(store, true);
      await store.append(stream, 0, [event('A'), event('B'), event('C')]);
      await store.saveSnapshot(stream, 'state');
    });

    const foreign = (type: string, metadata?: any) =>
      operator.appendToStream(stream, [jsonEvent({ type, data: {}, metadata })]);
    const visible = () =>
      operator
        .readStream(stream)
        .toArray()
        .then(
          ({ length }) => length,
          () => 0,
        );

    it.each<[string, () => Promise<unknown>, string, string[]]>([
      [
        'truncated',
        () => operator.setStreamMetadata(stream, { truncateBefore: 2 }),
        'missing up to revision 1',
        ['C'],
      ],
      [
        'capped',
        () => operator.setStreamMetadata(stream, { maxCount: 2 }),
        'missing up to revision 0',
        ['B', 'C'],
      ],
      [
        'expired',
        () =>
          operator
            .setStreamMetadata(stream, { maxAge: 1 })
            .then(() => until(async () => (await visible()) === 0)),
        'expired',
        [],
      ],
      ['deleted', () => operator.deleteStream(stream), 'deleted', []],
      [
        'deleted and begun again',
        () =>
          operator
            .deleteStream(stream)
            .then(() => foreign('D'))
            .then(() => until(visible)),
        'missing up to revision 2',
        ['D'],
      ],
    ])(
      'that is %s takes no appends, gives no snapshot, and can be salvaged and deleted',
      async (_, harm, problem, left) => {
        await harm();
        await expect(store.append(stream, 3, [event()])).rejects.toThrow(problem);
        expect(await store.loadSnapshot(stream)).toBeUndefined();
        await expect(readAll(store, stream)).rejects.toThrow(StreamDamagedError);
        expect(await salvaged(store, stream)).toEqual(['lost at 0', ...left]);
        expect(await store.append(newStream(), 0, [event()])).toBe('appended');
        expect(await firstValueFrom(store.available$)).toBe(true);
        await store.delete(stream);
        expect(await readAll(store, stream)).toEqual([]);
      },
    );

    it('is sound again once a truncation is lifted', async () => {
      await operator.setStreamMetadata(stream, { truncateBefore: 2 });
      expect(await store.loadSnapshot(stream)).toBeUndefined();
      await operator.setStreamMetadata(stream, {});
      expect(await store.loadSnapshot(stream)).toBe('state');
      expect(await store.append(stream, 3, [event()])).toBe('appended');
    });

    it('gives events without a checksum, and stops at one whose checksum is wrong', async () => {
      const notices = noticesOf(store);
      await foreign('Old');
      expect(await typesIn(store, stream)).toEqual(['A', 'B', 'C', 'Old']);
      await foreign('Altered', { checksum: '00000000' });
      await store.append(stream, 5, [event('F')]);
      expect(await store.loadSnapshot(stream)).toBeUndefined();
      expect(notices).toContainEqual({ kind: 'damaged', stream });
      await expect(store.append(stream, 6, [event()])).rejects.toThrow('revision 4');
      expect(await salvaged(store, stream)).toEqual(['A', 'B', 'C', 'Old', 'lost at 4', 'F']);
    });

    it('shows other clients the metadata as plain JSON', async () => {
      await store.append(stream, 3, [event('SpellCast', {}, { $correlationId: 'a1' })]);
      const [found] = await operator.readStream(stream, { fromRevision: 3n }).toArray();
      expect(found.event.metadata).toEqual({
        $correlationId: 'a1',
        checksum: expect.stringMatching(/^[\da-f]{8}$/),
      });
    });
  },
);
