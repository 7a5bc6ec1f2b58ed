import { eventTypeFilter, START } from '@eventstore/db-client';
import { takeWhile } from 'rxjs';
import { CAMPAIGN_STREAM_PREFIX, CATALOGUE_TYPE_PREFIX, type StoredEvent } from '../port.js';
import type { Connection, LogPosition } from './connection.js';
import { toStoredEvent } from './recorded.js';

// Checkpoints show that a long scan with no matches is still alive.
const CATALOGUE_TYPES = eventTypeFilter({ prefixes: [CATALOGUE_TYPE_PREFIX], checkpointInterval: 16 });

const offsetOf = (position: LogPosition = START) => (position === START ? -1n : position.commit);

/** The database finds these events by scanning its whole log, so each scan goes on from the last one. */
export class Catalogue {
  private scanned?: { on: Connection; upTo: LogPosition; events: StoredEvent[] };

  async read(connection: Connection): Promise<StoredEvent[]> {
    // A new connection may lead to a database that was wiped or restored.
    const { upTo = START, events = [] } = this.scanned?.on === connection ? this.scanned : {};
    const head = await connection.head();
    const found = await connection.collect(
      connection.subscribe(upTo, CATALOGUE_TYPES).pipe(takeWhile((message) => message !== 'caughtUp')),
    );
    const added = found
      .filter(({ streamId }) => streamId.startsWith(CAMPAIGN_STREAM_PREFIX))
      .filter(({ position }) => offsetOf(position) <= offsetOf(head))
      .map(toStoredEvent);
    this.scanned = { on: connection, upTo: head, events: [...events, ...added] };
    return [...this.scanned.events];
  }
}
