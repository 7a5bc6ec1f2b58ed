import type { RecordedEvent } from '@eventstore/db-client';
import type { StoredEvent } from '../port.js';

export function toStoredEvent({ streamId, revision, type, data }: RecordedEvent): StoredEvent {
  return { stream: streamId, revision: Number(revision), type, data };
}
