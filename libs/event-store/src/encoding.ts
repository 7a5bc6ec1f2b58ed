import { AppendTooLargeError, MAX_APPEND_BYTES, type NewEvent } from './port.js';

export interface EncodedEvent {
  readonly id: string;
  readonly type: string;
  readonly json: string;
}

/** Fixes an append's bytes, and measures them as EventStoreDB 24.10 does. */
export function encodeAppend(events: readonly NewEvent[]): EncodedEvent[] {
  let bytes = 0;
  const encoded = events.map(({ id, type, data }) => {
    const json = JSON.stringify(data);
    bytes += Buffer.byteLength(json) + 2 * type.length;
    return { id, type, json };
  });
  if (bytes > MAX_APPEND_BYTES) {
    throw new AppendTooLargeError(`An append holds at most ${MAX_APPEND_BYTES} bytes, not ${bytes}.`);
  }
  return encoded;
}
