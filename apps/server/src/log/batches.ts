import { MAX_APPEND_BYTES, eventBytes, type NewEvent } from '@spellstream/event-store';
import { newEvent } from './encode.js';
import { DATA_PART } from './event-types.js';
import { LOG_FORMAT as format } from './records.js';

/** Small enough that storing one does not hold up other campaigns. */
const BATCH_BYTES = MAX_APPEND_BYTES / 8;
/** However they are escaped and encoded, this many fit in one append. */
const PART_CHARACTERS = 200_000;

/** Splits events into appends, none of them empty. */
export function* inBatches(events: Iterable<NewEvent>): Generator<NewEvent[]> {
  let [batch, bytes]: [NewEvent[], number] = [[], 0];
  for (const [event, size] of withSizes(events)) {
    if (batch.length > 0 && bytes + size > BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(event);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

function* withSizes(events: Iterable<NewEvent>): Generator<[NewEvent, number]> {
  for (const event of events) {
    const size = eventBytes(event);
    if (size <= MAX_APPEND_BYTES - BATCH_BYTES) yield [event, size];
    else for (const part of inParts(event)) yield [part, eventBytes(part)];
  }
}

function* inParts({ type, data, metadata }: NewEvent): Generator<NewEvent> {
  for (let from = 0; from < data.length; from += PART_CHARACTERS)
    yield newEvent(DATA_PART, { format, text: data.slice(from, from + PART_CHARACTERS) }, metadata);
  yield newEvent(type, { format, inParts: true }, metadata);
}
