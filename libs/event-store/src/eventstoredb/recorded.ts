import { jsonEvent, type JSONType, type RecordedEvent } from '@eventstore/db-client';
import type { EncodedEvent } from '../encoding.js';
import type { RawEvent } from '../stream-reader.js';

/** The type of the event that ends a stream that was deleted for good. */
export const TOMBSTONE = '$streamDeleted';

/** The client is given a copy that is known to serialise: anything else would throw where nobody can catch it. */
export function toEventData({ id, type, data, metadata, checksum }: EncodedEvent) {
  return jsonEvent({
    id,
    type,
    data: JSON.parse(data) as JSONType,
    metadata: { ...(JSON.parse(metadata ?? '{}') as object), checksum },
  });
}

/** The client gives parsed JSON, which serialises to the text that was sent. What it cannot parse, it gives as it is. */
export function toRawEvent({ revision, type, data, metadata }: RecordedEvent): RawEvent {
  const isObject = typeof metadata === 'object' && !ArrayBuffer.isView(metadata);
  const { checksum = null, ...fields } = (isObject ? { ...metadata } : { checksum: metadata }) as {
    checksum?: string;
  };
  const others = Object.keys(fields).length > 0 ? JSON.stringify(fields) : null;
  return { revision: Number(revision), type, data: JSON.stringify(data), metadata: others, checksum };
}
