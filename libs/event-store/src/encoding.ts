import { crc32 } from 'node:zlib';
import { AppendTooLargeError, MAX_APPEND_BYTES, type EventText, type NewEvent } from './port.js';

export interface EncodedEvent extends NewEvent {
  readonly checksum: string;
}

const fourDigits = (half: number): string => half.toString(16).padStart(4, '0');

/** Covers the event's place too, so that one found under another stream or revision fails it. */
export function checksumOf(stream: string, revision: number, { type, data, metadata }: EventText): string {
  const sum = crc32(`${stream}\n${revision}\n${type}\n${data}\n${metadata ?? ''}`);
  // In halves, since Node is slow to write a number of over 31 bits in hex.
  return fourDigits(sum >>> 16) + fourDigits(sum & 0xffff);
}

/**
 * What an event counts toward MAX_APPEND_BYTES, as EventStoreDB 24.10 measures it.
 * There the checksum is one more field of the metadata.
 */
export function eventBytes({ type, data, metadata }: EventText): number {
  const otherFields = metadata ? Buffer.byteLength(metadata) - 1 : 0;
  return Buffer.byteLength(data) + '{"checksum":"00000000"}'.length + otherFields + 2 * type.length;
}

export function encodeAppend(stream: string, from: number, events: readonly NewEvent[]): EncodedEvent[] {
  const bytes = events.reduce((sum, event) => sum + eventBytes(event), 0);
  if (bytes > MAX_APPEND_BYTES) {
    throw new AppendTooLargeError(`An append holds at most ${MAX_APPEND_BYTES} bytes, not ${bytes}.`);
  }
  return events.map((event, index) => {
    const { id, type, data, metadata } = event;
    return { id, type, data, metadata, checksum: checksumOf(stream, from + index, event) };
  });
}
