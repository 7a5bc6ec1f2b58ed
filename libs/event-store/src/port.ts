import type { Observable } from 'rxjs';

/** An event as the stores keep it. */
export interface EventText {
  readonly type: string;
  /** JSON, as `JSON.stringify` writes it. */
  readonly data: string;
  /** Likewise, an object with some field. The field `checksum` is the store's own. */
  readonly metadata: string | null;
}

export interface NewEvent extends EventText {
  /** A UUID, made once, so that the store can recognise a resent append. */
  readonly id: string;
}

export interface StoredEvent {
  readonly stream: string;
  /** The event's place in its stream, from 0. */
  readonly revision: number;
  readonly type: string;
  readonly data: unknown;
  /** Still as JSON: it is for other programs, and folding has no use for it. */
  readonly metadata?: string;
}

export type StoreNotice =
  /** The stream now holds at least `length` events. This process's own appends may be reported too. */
  | { readonly kind: 'grew'; readonly stream: string; readonly length: number }
  /** The stream was found damaged, and every read or append past that place now says so. */
  | { readonly kind: 'damaged'; readonly stream: string }
  /** This process's own deletions are reported too. */
  | { readonly kind: 'deleted'; readonly stream: string }
  /** Notices may have been missed: any stream may have grown. */
  | { readonly kind: 'resync' };

/** Every followed stream is named with this prefix. */
export const CAMPAIGN_STREAM_PREFIX = 'campaign-';

/** Events whose type starts with this can be read across streams. */
export const CATALOGUE_TYPE_PREFIX = 'Campaign';

export interface EventStore {
  /**
   * Stores all of the events or none, if the stream holds exactly `expectedLength` events.
   * Resolves once they are durable. Repeating an append that was stored gives `appended` again.
   * Rejects promptly with StoreUnavailableError or AppendTooLargeError; or with StreamDamagedError if the stream
   * is deleted, truncated, shorter than expected or known to be damaged.
   */
  append(
    stream: string,
    expectedLength: number,
    events: readonly NewEvent[],
  ): Promise<'appended' | 'conflict'>;

  /**
   * Pages of the stream's events from a revision on; none for an unknown stream. Other work runs between pages.
   * Throws StreamDamagedError at an event that is altered or missing, after giving all before it.
   */
  read(stream: string, fromRevision: number): AsyncIterable<readonly StoredEvent[]>;

  /** Reads a whole stream, on past any damage: an error stands in place of each run of lost events. */
  salvage(stream: string): AsyncIterable<readonly (StoredEvent | StreamDamagedError)[]>;

  /** Removes a stream and its snapshot. It then reads as unknown, and its name can never be used again. */
  delete(stream: string): Promise<void>;

  /** The catalogue events of every campaign stream, oldest first. A damaged one has no data. */
  readCatalogue(): Promise<StoredEvent[]>;

  /**
   * A cache: it may be missing or stale. A new one replaces the old. Neither call rejects.
   * Loading checks the stream, and gives none if it is damaged. A long check ends later, with a notice if need be.
   */
  loadSnapshot(stream: string): Promise<string | undefined>;
  saveSnapshot(stream: string, snapshot: string): Promise<void>;

  /** Tells the other servers something that is not kept. Rejects with StoreUnavailableError. */
  broadcast(message: object): Promise<void>;
  /** Broadcasts in order, perhaps with this server's own. A `resync` notice means that some may have been missed. */
  readonly broadcasts$: Observable<unknown>;

  /** What happens to streams, on other servers too. Never errors. */
  readonly notices$: Observable<StoreNotice>;

  /** Whether the store can take writes: the current answer at once, then each change. Recovers unaided. */
  readonly available$: Observable<boolean>;

  /** Lets appends under way finish first. */
  close(): Promise<void>;
}

export class StoreUnavailableError extends Error {
  constructor(
    message: string,
    /** After `unknown`, the append may yet be stored: repeat it unchanged until it gets an outcome. */
    readonly fate: 'not-stored' | 'unknown',
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Events that were stored are altered or gone. The message is one sentence, fit to show to the GM or the admin. */
export class StreamDamagedError extends Error {
  constructor(
    readonly stream: string,
    /** The first that cannot be read. */
    readonly revision: number,
    readonly problem: string,
  ) {
    super(`The stream ${stream} is damaged at revision ${revision}: ${problem}.`);
  }
}

/** EventStoreDB's default limit. Both stores hold to it, so that any campaign can move between them. */
export const MAX_APPEND_BYTES = 1_048_576;

export class AppendTooLargeError extends Error {}

/** The store cannot be opened. The message is one line, fit to show to whoever started the server. */
export class StoreSetupError extends Error {}

/** A running server holds the embedded store's folder. */
export class FolderInUseError extends StoreSetupError {}
