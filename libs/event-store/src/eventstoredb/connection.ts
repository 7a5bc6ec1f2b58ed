import {
  BACKWARDS,
  END,
  START,
  StreamNotFoundError,
  WrongExpectedVersionError,
  type AppendExpectedRevision,
  type EventData,
  type EventStoreDBClient,
  type Filter,
  type Position,
  type ReadStreamOptions,
  type RecordedEvent,
} from '@eventstore/db-client';
import {
  concatWith,
  defer,
  filter,
  lastValueFrom,
  ReplaySubject,
  takeUntil,
  throwError,
  timeout,
  toArray,
  type Observable,
} from 'rxjs';
import { isEvent, messagesOf, type Message } from './calls.js';
import { createClient, type Address } from './client.js';

export type LogPosition = Position | typeof START;

export class SilenceError extends Error {}

/** One client's life. Every call gives up after `patienceMs` of silence, or when the connection is closed. */
export class Connection {
  private readonly client: EventStoreDBClient;
  private readonly destroyClient: () => Promise<void>;
  private closing?: Promise<void>;
  private readonly closed$ = new ReplaySubject<never>();

  constructor(
    private readonly address: Address,
    private readonly patienceMs: number,
  ) {
    ({ client: this.client, destroy: this.destroyClient } = createClient(address));
  }

  async append(
    stream: string,
    events: EventData[],
    expectedRevision: AppendExpectedRevision,
  ): Promise<'appended' | 'conflict'> {
    // The deadline only frees the call. Our timer comes first, and also covers finding a cluster's leader.
    const options = { ...this.auth, expectedRevision, deadline: 2 * this.patienceMs };
    try {
      const { success } = await lastValueFrom(
        this.guard(defer(() => this.client.appendToStream(stream, events, options))),
      );
      return success ? 'appended' : 'conflict';
    } catch (error) {
      if (error instanceof WrongExpectedVersionError) return 'conflict';
      throw error;
    }
  }

  async read(stream: string, options: ReadStreamOptions): Promise<RecordedEvent[]> {
    try {
      return await this.collect(
        messagesOf(() => this.client.readStream(stream, { ...this.auth, ...options })),
      );
    } catch (error) {
      if (error instanceof StreamNotFoundError) return [];
      throw error;
    }
  }

  /** The position of the database's latest event. */
  async head(): Promise<LogPosition> {
    const options = { ...this.auth, direction: BACKWARDS, fromPosition: END, maxCount: 1 } as const;
    const [latest] = await this.collect(messagesOf(() => this.client.readAll(options)));
    return latest?.position ?? START;
  }

  /** Whatever matches after a position, for as long as the caller listens. Silence is not an error here. */
  subscribe(fromPosition: LogPosition, matching: Filter): Observable<Message> {
    return messagesOf((checkpointReached) =>
      this.client.subscribeToAll({ ...this.auth, fromPosition, filter: { ...matching, checkpointReached } }),
    ).pipe(
      concatWith(throwError(() => new Error('EventStoreDB ended the subscription'))),
      takeUntil(this.closed$),
    );
  }

  collect(messages$: Observable<Message>): Promise<RecordedEvent[]> {
    return lastValueFrom(this.guard(messages$).pipe(filter(isEvent), toArray()));
  }

  close(): Promise<void> {
    // First, because the client ends a cancelled read as if it were complete.
    this.closed$.error(new Error('the connection to EventStoreDB was lost'));
    return (this.closing ??= this.destroyClient());
  }

  private get auth() {
    return { credentials: this.address.credentials };
  }

  private guard<T>(call$: Observable<T>): Observable<T> {
    const silence$ = throwError(
      () => new SilenceError(`EventStoreDB did not answer within ${this.patienceMs} ms`),
    );
    return call$.pipe(timeout({ each: this.patienceMs, with: () => silence$ }), takeUntil(this.closed$));
  }
}
