import { setTimeout as sleep } from 'node:timers/promises';
import type { Observer } from 'rxjs';
import { checksumOf } from './encoding.js';
import type { StoreLog } from './log.js';
import {
  StoreUnavailableError,
  StreamDamagedError,
  type EventText,
  type StoredEvent,
  type StoreNotice,
} from './port.js';

/** An event as a store found it. Those that 0.1 wrote to EventStoreDB have no checksum. */
export interface RawEvent extends EventText {
  readonly revision: number;
  readonly checksum: string | null;
}

/** An error stands where the store itself could not go on. */
export type RawPage = readonly (RawEvent | StreamDamagedError)[];

/** How long opening a campaign waits for its stream to be checked. The rest is checked during play. */
const CHECK_WAIT_MS = 200;
const CHECK_RETRY_MS = 1000;

const isDamage = (found: unknown) => found instanceof StreamDamagedError;

/** Reads streams for both stores: verifies checksums and revisions, and remembers which streams are damaged. */
export class StreamReader {
  private readonly damaged = new Map<string, StreamDamagedError>();
  private readonly checking = new Set<string>();
  private closed = false;

  constructor(
    private readonly rawPages: (stream: string, fromRevision: number) => AsyncIterable<RawPage>,
    private readonly notices: Observer<StoreNotice>,
    private readonly log: StoreLog,
  ) {}

  async *read(stream: string, fromRevision: number): AsyncIterable<StoredEvent[]> {
    const known = this.damaged.get(stream);
    if (known && known.revision < fromRevision) throw known;
    for await (const page of this.verifiedPages(stream, fromRevision)) {
      const damage = page.find(isDamage);
      const sound = (damage ? page.slice(0, page.indexOf(damage)) : page) as RawEvent[];
      if (sound.length > 0) yield sound.map((event) => decodeEvent(stream, event));
      if (damage) throw damage;
    }
  }

  async *salvage(stream: string): AsyncIterable<(StoredEvent | StreamDamagedError)[]> {
    for await (const page of this.verifiedPages(stream, 0))
      yield page.map((found) => (isDamage(found) ? found : decodeEvent(stream, found)));
  }

  throwIfDamaged(stream: string): void {
    const known = this.damaged.get(stream);
    if (known) throw known;
  }

  report(damage: StreamDamagedError): void {
    const { stream, revision, message } = damage;
    if (this.damaged.has(stream)) return;
    this.damaged.set(stream, damage);
    this.log.error({ stream, revision }, message);
    this.notices.next({ kind: 'damaged', stream });
  }

  forget(stream: string): void {
    this.damaged.delete(stream);
  }

  /** A snapshot spares its reader the events behind it, so they are checked here. Gives none for a damaged stream. */
  async checkedSnapshot(stream: string, snapshot: string | undefined): Promise<string | undefined> {
    // The stream may have been repaired, and is about to be read through again.
    this.forget(stream);
    if (snapshot === undefined) return undefined;
    const unchecked = await this.check(stream, 0, performance.now() + CHECK_WAIT_MS);
    if (unchecked !== undefined && !this.checking.has(stream)) void this.finishCheck(stream, unchecked);
    return this.damaged.has(stream) ? undefined : snapshot;
  }

  close(): void {
    this.closed = true;
  }

  /** Gives the revision to go on from, if time ran out or the store went down. */
  private async check(stream: string, fromRevision: number, deadline: number): Promise<number | undefined> {
    let next = fromRevision;
    try {
      for await (const page of this.verifiedPages(stream, next)) {
        if (page.some(isDamage)) return undefined;
        next += page.length;
        if (performance.now() > deadline) return next;
      }
      return undefined;
    } catch (error) {
      if (!(error instanceof StoreUnavailableError)) throw error;
      return next;
    }
  }

  private async finishCheck(stream: string, fromRevision: number): Promise<void> {
    this.checking.add(stream);
    let next = await this.check(stream, fromRevision, Infinity);
    while (next !== undefined && !this.closed) {
      await sleep(CHECK_RETRY_MS, undefined, { ref: false });
      next = await this.check(stream, next, Infinity);
    }
    this.checking.delete(stream);
  }

  /** Sound events in order, with one error in place of each run of bad or missing ones. */
  private async *verifiedPages(stream: string, fromRevision: number): AsyncIterable<RawPage> {
    let next = fromRevision;
    let inDamage = false;
    for await (const raw of this.rawPages(stream, fromRevision)) {
      const page: RawPage[number][] = [];
      const addDamage = (damage: StreamDamagedError) => {
        if (!inDamage) page.push(damage);
        inDamage = true;
        this.report(damage);
      };
      for (const found of raw) {
        if (isDamage(found)) addDamage(found);
        else if (!isIntact(stream, found)) addDamage(alteredEvent(stream, next));
        else {
          if (found.revision !== next) addDamage(missingEvents(stream, next, found.revision));
          page.push(found);
          next = found.revision + 1;
          inDamage = false;
        }
      }
      if (page.length > 0) yield page;
    }
  }
}

export const alteredEvent = (stream: string, revision: number) =>
  new StreamDamagedError(stream, revision, 'the event there is not as it was written');

export const missingEvents = (stream: string, revision: number, resumesAt: number) =>
  new StreamDamagedError(stream, revision, `events are missing up to revision ${resumesAt - 1}`);

export const shorterThanExpected = (stream: string, length: number, expected: number) =>
  new StreamDamagedError(stream, length, `it ends there, but had ${expected} events`);

export function isIntact(stream: string, event: RawEvent): boolean {
  if (event.checksum !== null) return event.checksum === checksumOf(stream, event.revision, event);
  try {
    return typeof decodeEvent(stream, event).data === 'object';
  } catch {
    return false;
  }
}

export function decodeEvent(stream: string, { revision, type, data, metadata }: RawEvent): StoredEvent {
  return { stream, revision, type, data: JSON.parse(data), metadata: metadata ?? undefined };
}

/** For the catalogue, where one damaged event must not hide every campaign. */
export const decodeIfIntact = (stream: string, event: RawEvent): StoredEvent =>
  isIntact(stream, event)
    ? decodeEvent(stream, event)
    : { stream, revision: event.revision, type: event.type, data: undefined };
