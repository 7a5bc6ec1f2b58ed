import type { EncodedEvent } from '../encoding.js';
import { StreamDamagedError } from '../port.js';
import { UnknownOutcomes } from '../unknown-outcomes.js';
import { isDamage, wasRefused } from './driver.js';
import { unreadablePage, type Append, type Outcome } from './event-table.js';

interface WaitingAppend extends Append {
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

/** Gives the appends that arrive in one turn of the event loop one synced commit. */
export class GroupCommit {
  private readonly unknownOutcomes = new UnknownOutcomes();
  private waiting: WaitingAppend[] = [];

  constructor(
    private readonly commit: (appends: readonly Append[]) => (Outcome | StreamDamagedError)[],
    private readonly onOutage: (error: unknown) => void,
  ) {}

  add({ stream, expectedLength, events }: Append): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ stream, expectedLength, events, resolve, reject }) === 1)
        setImmediate(() => this.flush());
    });
  }

  flush(): void {
    if (this.waiting.length > 0) this.settle(this.waiting.splice(0));
  }

  /** The error for an append that was not tried. */
  refusal(events: readonly EncodedEvent[], reason: string): Error {
    return this.unknownOutcomes.failed(events, 'not-stored', reason);
  }

  private settle(batch: readonly WaitingAppend[]): void {
    try {
      const outcomes = this.commit(batch);
      for (const [index, append] of batch.entries()) {
        const outcome = outcomes[index]!;
        this.unknownOutcomes.settled(append.events);
        if (outcome instanceof StreamDamagedError) append.reject(outcome);
        else append.resolve(outcome);
      }
    } catch (error) {
      this.fail(batch, error);
    }
  }

  private fail(batch: readonly WaitingAppend[], error: unknown): void {
    if (!isDamage(error)) {
      const fate = wasRefused(error) ? 'not-stored' : 'unknown';
      for (const append of batch) append.reject(this.unknownOutcomes.failed(append.events, fate, error));
      return this.onOutage(error);
    }
    // A damaged page harms only the streams on it, so each append gets a try of its own.
    if (batch.length > 1) for (const append of batch) this.settle([append]);
    else for (const append of batch) append.reject(unreadablePage(append.stream, append.expectedLength));
  }
}
