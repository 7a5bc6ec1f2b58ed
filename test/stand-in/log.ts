import { EventEmitter } from 'node:events';

export const MAX_APPEND_BYTES = 1_048_576;

export interface Proposed {
  id: string;
  type: string;
  contentType: string;
  data: Uint8Array;
  metadata: Uint8Array;
}

export interface Recorded extends Proposed {
  stream: string;
  revision: number;
  position: number;
}

/** A number is the revision of the last event already there. */
export type Expected = number | 'no_stream' | 'any' | 'stream_exists';

export interface AppendRequest {
  stream: string;
  expected: Expected;
  events: Proposed[];
}

export type Verdict =
  | { kind: 'success'; revision: number; position: number }
  | { kind: 'conflict'; head: number }
  | { kind: 'too-large' | 'bad-request' | 'deleted' | 'timeout' | 'not-ready' | 'denied' };

const GUID = /^(?!0{8}-?(0{4}-?){3}0{12})[\da-f]{8}-?([\da-f]{4}-?){3}[\da-f]{12}$/i;
const sizeOf = ({ data, metadata, type }: Proposed) => data.length + metadata.length + 2 * type.length;

/** The database's contents, and EventStoreDB 24.10's rules for adding to them. Emits `event`. */
export class Log extends EventEmitter {
  readonly all: Recorded[] = [];
  readonly streams = new Map<string, Recorded[]>();
  readonly tombstoned = new Set<string>();
  /** What lets an append at `any` be known for a repeat. A restart empties it. */
  readonly recentIds = new Map<string, Recorded>();
  private end = 0;

  append({ stream, expected, events }: AppendRequest): Verdict {
    if (!stream || events.some(({ id, type }) => !type || !GUID.test(id))) return { kind: 'bad-request' };
    if (events.reduce((sum, event) => sum + sizeOf(event), 0) > MAX_APPEND_BYTES)
      return { kind: 'too-large' };
    if (this.tombstoned.has(stream)) return { kind: 'deleted' };

    const stored = this.streams.get(stream) ?? [];
    const head = stored.length - 1;
    let repeats: (Recorded | undefined)[];
    if (expected === 'any' || expected === 'stream_exists') {
      if (expected === 'stream_exists' && head < 0) return { kind: 'conflict', head };
      repeats = events.map(({ id }) => this.recentIds.get(`${id} ${stream}`));
      if (!repeats[0]) return this.write(stream, events);
    } else {
      const after = expected === 'no_stream' ? -1 : expected;
      if (after === head) return this.write(stream, events);
      repeats = events.map(({ id }, index) => [stored[after + 1 + index]].find((event) => event?.id === id));
    }
    const last = repeats.at(-1);
    if (!last || !repeats.every(Boolean)) return { kind: 'conflict', head };
    return { kind: 'success', revision: last.revision, position: last.position };
  }

  /** What a read of the stream can see, given its `$maxCount`. */
  visible(stream: string): Recorded[] | undefined {
    const settings = this.streams.get(`$$${stream}`)?.at(-1);
    const { $maxCount = Infinity } = settings ? JSON.parse(Buffer.from(settings.data).toString()) : {};
    return this.streams.get(stream)?.slice(-$maxCount);
  }

  private write(stream: string, events: Proposed[]): Verdict {
    const stored = this.streams.get(stream) ?? [];
    const added = events.map((event) => {
      const recorded = {
        ...event,
        stream,
        revision: stored.length,
        position: (this.end += sizeOf(event) + 100),
      };
      stored.push(recorded);
      this.all.push(recorded);
      this.recentIds.set(`${event.id} ${stream}`, recorded);
      this.streams.set(stream, stored);
      return recorded;
    });
    for (const event of added) this.emit('event', event);
    return { kind: 'success', revision: stored.length - 1, position: this.end };
  }
}
