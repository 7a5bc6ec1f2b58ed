import { MAX_APPEND_BYTES } from '@spellstream/event-store';
import { toEvents } from './codec.js';
import type { LogRecord } from './records.js';

/** Small enough that storing one does not hold up other campaigns. */
const BATCH_BYTES = MAX_APPEND_BYTES / 8;

/** As the stores count it against their limit on one append. */
export const storedBytes = (record: LogRecord): number =>
  toEvents(record).reduce(
    (bytes, { type, data }) => bytes + Buffer.byteLength(JSON.stringify(data)) + 2 * type.length,
    0,
  );

/** Splits a long run of records into appends, never within a record. */
export function* inBatches(records: readonly LogRecord[]): Generator<LogRecord[]> {
  let [batch, bytes]: [LogRecord[], number] = [[], 0];
  for (const record of records) {
    const size = storedBytes(record);
    if (batch.length > 0 && bytes + size > BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(record);
    bytes += size;
  }
  yield batch;
}
