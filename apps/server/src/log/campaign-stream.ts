import {
  CAMPAIGN_STREAM_PREFIX,
  StoreUnavailableError,
  type EventStore,
  type NewEvent,
} from '@spellstream/event-store';
import type { TimelineRecord } from '@spellstream/timeline';
import { inBatches } from './batches.js';
import { RecordDecoder, UnreadableRecordError } from './decode.js';
import { abandonment } from './encode.js';
import type { LogRecord } from './records.js';

/** A place in one campaign's stream. The calls that move it must not overlap. */
export class CampaignStream {
  /** How many events have been read or written. */
  length = 0;
  private readonly name: string;
  private decoder = new RecordDecoder();
  /** Read, but not yet taken by whoever asked. */
  private undelivered: LogRecord[] = [];
  private grewAt = 0;
  /** A record of this server's is partly stored, so nothing else can be. */
  private midRecord = false;
  private doubt?: { readonly expectedLength: number; readonly events: readonly NewEvent[] };

  constructor(
    private readonly store: EventStore,
    private readonly campaign: string,
    private readonly onAppended?: () => void,
  ) {
    this.name = CAMPAIGN_STREAM_PREFIX + campaign;
  }

  /** An append may or may not have been stored, and nothing else may be written until that is known. */
  get inDoubt(): boolean {
    return this.doubt !== undefined;
  }

  get isBetweenRecords(): boolean {
    return !this.decoder.isMidRecord && this.undelivered.length === 0;
  }

  /** How long an unclosed record at the stream's end has gone without growing; `Infinity` if there is none. */
  get unclosedForMs(): number {
    return this.decoder.isMidRecord ? performance.now() - this.grewAt : Infinity;
  }

  async reaches(length: number): Promise<boolean> {
    for await (const page of this.store.read(this.name, length - 1)) return page.length > 0;
    return false;
  }

  async hasNews(): Promise<boolean> {
    return this.undelivered.length > 0 || (!this.midRecord && (await this.reaches(this.length + 1)));
  }

  loadSnapshot(): Promise<string | undefined> {
    return this.store.loadSnapshot(this.name);
  }

  saveSnapshot(snapshot: string): Promise<void> {
    return this.store.saveSnapshot(this.name, snapshot);
  }

  /** The records past this place, a page at a time. A page is given again unless the next is asked for. */
  async *readOn(): AsyncGenerator<LogRecord[]> {
    yield* this.deliver();
    for await (const page of this.store.read(this.name, this.length)) {
      this.undelivered = page
        .map((event) => this.decoder.take(event))
        .filter((record) => record !== undefined);
      this.length += page.length;
      this.grewAt = performance.now();
      yield* this.deliver();
    }
  }

  /** The stream's first `count` actions and corrections, a page at a time. It leaves this place alone. */
  async *firstOfTimeline(count: number): AsyncGenerator<TimelineRecord[]> {
    let left = count;
    for await (const page of new CampaignStream(this.store, this.campaign).readOn()) {
      const records = page.filter((record) => record.kind !== 'fact').slice(0, left);
      yield records;
      if ((left -= records.length) === 0) return;
    }
    if (left > 0) throw new UnreadableRecordError(`The store gave ${left} records too few.`);
  }

  /**
   * Stores whole records, in as many appends as they need. False, even for no events, when another writer
   * has moved the stream on. This place moves only on success, so `readOn` finds whatever part was stored.
   */
  async append(events: Iterable<NewEvent>): Promise<boolean> {
    let { length } = this;
    try {
      for (const batch of inBatches(events)) {
        if (length === this.length && this.decoder.isMidRecord) batch.unshift(abandonment(batch[0]!));
        if (!(await this.appendAt(length, batch))) return false;
        length += batch.length;
        this.midRecord = true;
        this.onAppended?.();
      }
    } finally {
      this.midRecord = false;
    }
    if (length === this.length) return !(await this.hasNews());
    this.length = length;
    this.decoder = new RecordDecoder();
    return true;
  }

  /** Sends the doubtful append again, unchanged. Whichever way the store answers, `readOn` then has the truth. */
  async endDoubt(): Promise<void> {
    if (this.doubt) await this.store.append(this.name, this.doubt.expectedLength, this.doubt.events);
    this.doubt = undefined;
  }

  private *deliver(): Generator<LogRecord[]> {
    if (this.undelivered.length > 0) yield this.undelivered;
    this.undelivered = [];
  }

  private async appendAt(expectedLength: number, events: readonly NewEvent[]): Promise<boolean> {
    try {
      return (await this.store.append(this.name, expectedLength, events)) === 'appended';
    } catch (error) {
      if (error instanceof StoreUnavailableError && error.fate === 'unknown')
        this.doubt = { expectedLength, events };
      throw error;
    }
  }
}
