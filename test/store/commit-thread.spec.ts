import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, jest } from '@jest/globals';
import type { EventStore, NewEvent } from '@spellstream/event-store';
import fc from 'fast-check';
import { firstValueFrom } from 'rxjs';
import { runs } from '../../libs/rules/src/testing/random-play.js';
import { event, newStream, open, readAll, tempFolder, times, typesIn, until } from './support.js';

const appendToAll = (store: EventStore, streams: string[], length: number, type: string) =>
  Promise.all(streams.map((stream) => store.append(stream, length, [event(type)])));

/** Each stream holds two events, and the next appends that arrive together go to the thread. */
async function busyStore(count = 8) {
  const [dataDir, streams] = [tempFolder(), times(count, newStream)];
  const log = { info() {}, warn: jest.fn() };
  const store = await open(dataDir, undefined, log);
  await appendToAll(store, streams, 0, 'A');
  await appendToAll(store, streams, 1, 'B');
  const { thread } = (store as any).committer;
  await until(() => thread.ready);
  return { dataDir, streams, store, thread, log };
}

describe('the commit thread', () => {
  it('is never started for a few tables', async () => {
    const [store, streams] = [await open(tempFolder()), times(3, newStream)];
    for (let length = 0; length < 5; length++) await appendToAll(store, streams, length, 'A');
    expect((store as any).committer.thread).toBeUndefined();
  });

  it('finishes its appends, and those behind them, before a snapshot or the close', async () => {
    const { dataDir, streams, store, thread, log } = await busyStore(32);
    const early = appendToAll(store, streams, 2, 'C');
    expect(thread.busy).toBe(true);
    const late = appendToAll(store, streams, 3, 'D');
    await Promise.all([store.saveSnapshot(streams[0]!, 'kept'), store.close()]);
    expect([...(await early), ...(await late)]).toEqual(times(64, () => 'appended'));
    expect(log.warn).not.toHaveBeenCalled();

    const reopened = await open(dataDir);
    expect(await reopened.loadSnapshot(streams[0]!)).toBe('kept');
    for (const stream of streams) expect(await typesIn(reopened, stream)).toEqual(['A', 'B', 'C', 'D']);
  });

  it.each([
    ['before', () => {}],
    ['after', (send: () => void) => send()],
  ])('loses and doubles nothing if it dies %s a commit', async (when, deliver) => {
    const { streams, store, thread } = await busyStore(32);
    const { worker } = thread;
    const post = worker.postMessage.bind(worker);
    worker.removeAllListeners('message').postMessage = (rows: unknown) => deliver(() => post(rows));
    const outcomes = appendToAll(store, streams, 2, 'C');
    if (when === 'after') await new Promise((committed) => worker.once('message', committed));
    await worker.terminate();

    expect(await outcomes).toEqual(times(32, () => 'appended'));
    await appendToAll(store, streams, 3, 'D');
    for (const stream of streams) expect(await typesIn(store, stream)).toEqual(['A', 'B', 'C', 'D']);
    expect(await firstValueFrom(store.available$)).toBe(true);
  });

  it('leaves an append in doubt if it dies and the disk then refuses the second try', async () => {
    const { streams, store, thread } = await busyStore(32);
    thread.worker.postMessage = () => {};
    const results = Promise.allSettled(streams.map((stream) => store.append(stream, 2, [event()])));
    (store as any).database.exec('PRAGMA query_only = ON');
    await thread.worker.terminate();
    expect(await results).toMatchObject(times(32, () => ({ reason: { fate: 'unknown' } })));
  });

  it('gives every mix of appends the outcomes that they would get one by one', async () => {
    const { store, thread } = await busyStore();
    const passed = jest.spyOn(thread, 'commit');
    const odd = fc.constantFrom('rival', 'repeat', 'gap', 'catalogued', 'snapshot', 'read');
    const step = fc.record({
      kind: fc.oneof({ arbitrary: fc.constant('next'), weight: 30 }, { arbitrary: odd, weight: 1 }),
      size: fc.integer({ min: 1, max: 3 }),
      endsTurn: fc.integer({ min: 0, max: 7 }).map((n) => n === 0),
    });
    const play = async (steps: { kind: string; size: number; endsTurn: boolean }[]) => {
      const streams = times(40, newStream);
      await appendToAll(store, streams, 0, 'First');
      const stored = new Map(streams.map((stream) => [stream, ['First']]));
      const checks: Promise<unknown>[] = [];
      const send = (stream: string, length: number, events: NewEvent[], outcome: string) =>
        checks.push(expect(store.append(stream, length, events)).resolves.toBe(outcome));

      for (const [n, { kind, size, endsTurn }] of steps.entries()) {
        const stream = streams[n % streams.length]!;
        const types = stored.get(stream)!;
        const { length } = types;
        const events = times(size, (part) =>
          event(`${kind === 'catalogued' ? 'Campaign' : 'Step'}${n}.${part}`),
        );
        send(stream, length, events, 'appended');
        types.push(...events.map(({ type }) => type));
        if (kind === 'rival') send(stream, length, [event('Rival')], 'conflict');
        if (kind === 'repeat') send(stream, length, events, 'appended');
        if (kind === 'gap') send(stream, types.length + 1, [event('Gap')], 'conflict');
        if (kind === 'snapshot') checks.push(store.saveSnapshot(stream, `${n}`));
        if (kind === 'read') await readAll(store, stream);
        if (endsTurn) await nextTurn();
      }
      await Promise.all(checks);
      for (const [stream, types] of stored) expect(await typesIn(store, stream)).toEqual(types);
      const listed = (await store.readCatalogue()).filter(({ stream }) => stored.has(stream));
      expect(listed).toHaveLength([...stored.values()].flat().filter((type) => /^Camp/.test(type)).length);
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 120 }), play), runs(40));
    expect(passed.mock.calls.length).toBeGreaterThan(40);
  });
});
