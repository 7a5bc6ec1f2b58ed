import { Doubts } from '../doubts.js';
import type { StoreLog } from '../log.js';
import { CommitThread } from './commit-thread.js';
import { damaged, isDamage, wasRefused } from './driver.js';
import type { Append, EventTable, Outcome } from './event-table.js';

/** Fewer appends than this are committed sooner than another thread could be told of them. */
const WORTH_A_THREAD = 4;
/** In a long turn of the event loop, the thread starts on this many while the rest are still being decided. */
const EARLY_BATCH = 32;

export interface WaitingAppend extends Append {
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

/**
 * Gives the appends that arrive together one synced commit. When many campaigns play at once, it passes
 * their plain appends to a thread. Anything else, and whatever fails there, is settled here, while that is idle.
 */
export class Committer {
  readonly doubts = new Doubts();
  private waiting: WaitingAppend[] = [];
  /** Work that needs the write lock. While any waits, the thread is given nothing more. */
  private readonly chores: (() => void)[] = [];
  private thread?: CommitThread;
  private triedThread = false;

  constructor(
    private readonly table: EventTable,
    private readonly file: string,
    private readonly log: StoreLog,
    private readonly onOutage: (error: unknown) => void,
  ) {}

  add(append: WaitingAppend): void {
    const count = this.waiting.push(append);
    if (count === 1) setImmediate(() => this.dispatch());
    else if (count === EARLY_BATCH) this.passToThread();
  }

  /** Runs a write on this thread's connection: at once, or when the other has let go of the lock. */
  exclusively<T>(write: () => T): Promise<T> {
    return new Promise((resolve) => {
      this.whenIdle(() => resolve(new Promise<T>((done) => done(write()))));
    });
  }

  /** Settles every append that has been added. */
  async close(): Promise<void> {
    await this.exclusively(() => this.commitWaiting());
    await this.thread?.close();
  }

  private dispatch(): void {
    if (this.waiting.length > 0 && !this.passToThread()) this.whenIdle(() => this.commitWaiting());
  }

  private whenIdle(chore: () => void): void {
    if (this.thread?.busy) this.chores.push(chore);
    else chore();
  }

  private passToThread(): boolean {
    const batch = this.waiting;
    if (this.chores.length > 0 || (batch.length < WORTH_A_THREAD && !this.thread?.busy)) return false;
    const rows = this.table.plainRows(batch);
    if (!rows) return false;
    const thread = this.thread ?? this.startThread();
    if (!thread?.ready) return false;
    this.waiting = [];
    thread.commit(rows, (error) => {
      if (error) this.takeBack(batch, error);
      else this.confirm(batch);
      if (!thread.busy) for (const chore of this.chores.splice(0)) chore();
    });
    return true;
  }

  private startThread(): CommitThread | undefined {
    if (this.triedThread) return undefined;
    this.triedThread = true;
    return (this.thread = CommitThread.start(this.file, this.log));
  }

  private confirm(batch: readonly WaitingAppend[]): void {
    for (const append of batch) {
      this.table.noteStored(append);
      this.settle(append, 'appended');
    }
  }

  private takeBack(batch: readonly WaitingAppend[], error: Error): void {
    this.table.forgetLengths();
    if (!wasRefused(error)) for (const { events } of batch) this.doubts.failed(events, 'unknown', error);
    // Ahead of every other chore, since an append that is waiting may follow on from one of these.
    this.chores.unshift(() => this.commit(batch));
  }

  private commitWaiting(): void {
    if (this.waiting.length > 0) this.commit(this.waiting.splice(0));
  }

  private commit(batch: readonly WaitingAppend[]): void {
    try {
      const outcomes = this.table.commit(batch);
      batch.forEach((append, index) => this.settle(append, outcomes[index]!));
    } catch (error) {
      this.fail(batch, error);
    }
  }

  private settle(append: WaitingAppend, outcome: Outcome): void {
    this.doubts.settled(append.events);
    append.resolve(outcome);
  }

  private fail(batch: readonly WaitingAppend[], error: unknown): void {
    if (isDamage(error)) {
      // A damaged page harms only the streams on it, so each append gets a try of its own.
      if (batch.length === 1) return batch[0]!.reject(damaged(error));
      for (const append of batch) this.commit([append]);
      return;
    }
    const fate = wasRefused(error) ? 'not-stored' : 'unknown';
    for (const append of batch) append.reject(this.doubts.failed(append.events, fate, error));
    this.onOutage(error);
  }
}
