import { setImmediate as nextTurn } from 'node:timers/promises';
import { NEVER, type Observable } from 'rxjs';
import { Availability } from '../availability.js';
import { Doubts } from '../doubts.js';
import { encodeAppend } from '../encoding.js';
import { reasonOf, type StoreLog } from '../log.js';
import { StoreUnavailableError, type EventStore, type NewEvent, type StoredEvent } from '../port.js';
import { lockFolder } from './data-folder.js';
import { hasResult, isDamage, RESULT, type Database } from './driver.js';
import { EventTable, type Append, type Outcome } from './event-table.js';
import { RollingBackups } from './rolling-backups.js';
import { explainOpenFailure, openDatabase } from './schema.js';

const PAGE_EVENTS = 500;
const PROBE_EVERY_MS = 500;
/** Room for many commands, so that a nearly full disk does not count as mended. */
const PROBE_BYTES = 256 * 1024;

interface WaitingAppend extends Append {
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

export class SqliteStore implements EventStore {
  readonly notices$ = NEVER;
  readonly available$: Observable<boolean>;

  private readonly lock: Database;
  private readonly database: Database;
  private readonly table: EventTable;
  private readonly backups: RollingBackups;
  private readonly availability: Availability;
  private readonly doubts = new Doubts();
  private waiting: WaitingAppend[] = [];
  private probe?: NodeJS.Timeout;
  private closing?: Promise<void>;

  constructor(
    dataDir: string,
    private readonly log: StoreLog,
  ) {
    this.lock = lockFolder(dataDir);
    try {
      this.database = openDatabase(dataDir);
      this.table = new EventTable(this.database);
    } catch (error) {
      this.lock.close();
      throw explainOpenFailure(dataDir, error);
    }
    this.availability = new Availability(true, log);
    this.available$ = this.availability.changes$;
    this.backups = new RollingBackups(dataDir, log);
  }

  append(stream: string, expectedLength: number, events: readonly NewEvent[]): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const append = { stream, expectedLength, events: encodeAppend(events), resolve, reject };
      if (this.closing) throw this.doubts.failed(append.events, 'not-stored', 'it is closed');
      // Everything that arrives in this turn of the event loop shares one sync.
      if (this.waiting.push(append) === 1) setImmediate(() => this.commitWaiting());
    });
  }

  async *read(stream: string, fromRevision: number): AsyncIterable<StoredEvent[]> {
    for (let revision = fromRevision; ; revision += PAGE_EVENTS) {
      const page = this.reading(() => this.table.page(stream, revision, PAGE_EVENTS));
      if (page.length > 0) yield page;
      if (page.length < PAGE_EVENTS) return;
      await nextTurn();
    }
  }

  readCatalogue(): Promise<StoredEvent[]> {
    return new Promise((resolve) => resolve(this.reading(() => this.table.catalogue())));
  }

  loadSnapshot(stream: string): Promise<string | undefined> {
    return this.caching(stream, () => {
      const found = this.database.prepare('SELECT snapshot FROM snapshots WHERE stream = ?').get(stream) as
        { snapshot: Uint8Array } | undefined;
      return found && Buffer.from(found.snapshot).toString();
    });
  }

  saveSnapshot(stream: string, snapshot: string): Promise<void> {
    return this.caching(stream, () => {
      this.database.prepare('REPLACE INTO snapshots VALUES (?, ?)').run(stream, Buffer.from(snapshot));
    });
  }

  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private async shutDown(): Promise<void> {
    this.commitWaiting();
    clearInterval(this.probe);
    this.availability.close();
    await this.backups.stop();
    try {
      // The binding's close leaves this to the garbage collector. After it, the database file alone is whole.
      this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch (error) {
      this.log.warn(
        { reason: reasonOf(error) },
        'The latest events stay in the WAL file until the next start',
      );
    }
    this.database.close();
    this.lock.close();
  }

  private commitWaiting(): void {
    const batch = this.waiting;
    if (batch.length === 0) return;
    this.waiting = [];
    try {
      const outcomes = this.table.commit(batch);
      batch.forEach((append, index) => {
        this.doubts.settled(append.events);
        append.resolve(outcomes[index]!);
      });
    } catch (error) {
      this.fail(batch, error);
    }
  }

  private fail(batch: readonly WaitingAppend[], error: unknown): void {
    if (isDamage(error)) {
      // A damaged page harms only the streams on it, so each append gets a try of its own.
      if (batch.length === 1) return batch[0]!.reject(damaged(error));
      for (const append of batch) {
        this.waiting = [append];
        this.commitWaiting();
      }
      return;
    }
    // After any other error, a failed sync for one, the commit may be in the WAL for a restart to find.
    const refused = hasResult(error, RESULT.full, RESULT.writeFailed, RESULT.readOnly, RESULT.busy);
    for (const append of batch) {
      append.reject(this.doubts.failed(append.events, refused ? 'not-stored' : 'unknown', error));
    }
    this.probe ??= setInterval(() => this.tryWriting(), PROBE_EVERY_MS).unref();
    this.availability.down(error);
  }

  private tryWriting(): void {
    try {
      this.database.exec(`
        REPLACE INTO snapshots VALUES ('', randomblob(${PROBE_BYTES}));
        DELETE FROM snapshots WHERE stream = ''`);
    } catch {
      return;
    }
    clearInterval(this.probe);
    this.probe = undefined;
    this.availability.up();
  }

  private reading<T>(query: () => T): T {
    try {
      return query();
    } catch (cause) {
      if (isDamage(cause)) throw damaged(cause);
      throw new StoreUnavailableError(`The store cannot be read: ${reasonOf(cause)}`, 'not-stored', {
        cause,
      });
    }
  }

  private caching<T>(stream: string, query: () => T): Promise<T | undefined> {
    try {
      return Promise.resolve(query());
    } catch (error) {
      this.log.warn({ stream, reason: reasonOf(error) }, 'Going on without a snapshot');
      return Promise.resolve(undefined);
    }
  }
}

const damaged = (cause: unknown) =>
  new Error('Part of the database is damaged. Restore a backup.', { cause });
