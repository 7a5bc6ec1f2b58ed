import type { ApiError, Command, CommandAnswer, CorrectionEvent, ShownEvent } from '@spellstream/protocol';
import { BehaviorSubject } from 'rxjs';
import { isPassing, type Link } from './link.js';
import type { Queued, StoredQueue } from './outbox-storage.js';

export interface OutboxEntry extends Queued {
  /** A `held` command grew old unsent. It, and those behind it, wait for `release` or `discard`. */
  state: 'pending' | 'held' | 'saved' | 'refused';
  error?: ApiError;
  /** What a saved command did. */
  events?: (ShownEvent | CorrectionEvent)[];
}

const ANSWERS_KEPT = 20;
const REVOKED: ApiError = {
  code: 'unauthorized',
  message: 'This link no longer works. Ask the GM for a new one.',
};
const DISCARDED: ApiError = { code: 'unavailable', message: 'It was discarded before the server answered.' };
const CLOSED: ApiError = {
  code: 'unavailable',
  message: 'The connection was closed before the server answered.',
};

const isOpen = ({ state }: OutboxEntry): boolean => state === 'pending' || state === 'held';

/** Sends commands one at a time, in order, each under its own id until the server says yes or no. */
export class Outbox {
  readonly entries$: BehaviorSubject<readonly OutboxEntry[]>;
  private readonly senders = new Map<string, (answer: CommandAnswer) => void>();
  private sending = false;
  private closed = false;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly link: Link,
    private readonly timing: { retryAfter: number; holdAfter: number },
    private readonly stored?: StoredQueue,
  ) {
    const restored = (stored?.read() ?? []).map((queued): OutboxEntry => ({ ...queued, state: 'pending' }));
    this.entries$ = new BehaviorSubject<readonly OutboxEntry[]>(restored);
    link.status$.subscribe(() => void this.pump());
  }

  send(command: Command): Promise<CommandAnswer> {
    if (this.closed) return Promise.resolve({ error: CLOSED });
    return new Promise((resolve) => {
      const entry: OutboxEntry = { command, at: Date.now(), state: 'pending' };
      this.senders.set(command.id, resolve);
      this.stored?.put(entry);
      this.entries$.next([...this.entries$.value, entry]);
      void this.pump();
    });
  }

  release(id: string): void {
    const held = this.held(id);
    if (!held) return;
    const entry: OutboxEntry = { ...held, at: Date.now(), state: 'pending' };
    this.stored?.put(entry);
    this.replace(id, entry);
    void this.pump();
  }

  discard(id: string): void {
    if (!this.held(id)) return;
    this.replace(id);
    this.answer(id, { error: DISCARDED });
    void this.pump();
  }

  /** What is unanswered stays in the storage. */
  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    for (const resolve of this.senders.values()) resolve({ error: CLOSED });
    this.entries$.complete();
  }

  private held(id: string): OutboxEntry | undefined {
    return this.entries$.value.find(({ command, state }) => command.id === id && state === 'held');
  }

  private async pump(): Promise<void> {
    const next = this.entries$.value.find(isOpen);
    if (!next || this.sending || this.closed) return;
    if (this.link.status$.value === 'revoked') return this.settle(next, { error: REVOKED });
    if (!this.link.connected) return;
    if (this.isOld(next)) return this.replace(next.command.id, { ...next, state: 'held' });

    clearTimeout(this.retry);
    this.sending = true;
    const answer = await this.link.emit(next.command);
    this.sending = false;
    if (this.closed) return;
    if (answer && !('error' in answer && isPassing(answer.error))) return this.settle(next, answer);
    this.retry = setTimeout(() => void this.pump(), this.timing.retryAfter);
  }

  /** One that is in the log was saved and only its answer lost, so there is nothing to ask. */
  private isOld({ at, command }: OutboxEntry): boolean {
    return (
      Date.now() - at > this.timing.holdAfter && !this.link.view?.log.some(({ id }) => id === command.id)
    );
  }

  private settle({ command, at }: OutboxEntry, answer: CommandAnswer): void {
    this.replace(command.id, { command, at, state: 'error' in answer ? 'refused' : 'saved', ...answer });
    this.answer(command.id, answer);
    queueMicrotask(() => void this.pump());
  }

  private answer(id: string, answer: CommandAnswer): void {
    this.stored?.remove(id);
    this.senders.get(id)?.(answer);
    this.senders.delete(id);
  }

  private replace(id: string, ...by: OutboxEntry[]): void {
    const entries = this.entries$.value.flatMap((entry) => (entry.command.id === id ? by : entry));
    const answered = entries.filter((entry) => !isOpen(entry)).length;
    this.entries$.next(entries.slice(Math.max(0, answered - ANSWERS_KEPT)));
  }
}
