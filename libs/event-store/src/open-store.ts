import type { StoreLog } from './log.js';
import type { EventStore } from './port.js';
import { SqliteStore } from './sqlite/sqlite-store.js';

export interface StoreOptions {
  /** Where the embedded store keeps its files. */
  readonly dataDir: string;
  /** An EventStoreDB connection string, which chooses that store instead. */
  readonly eventStoreUrl?: string;
  readonly log: StoreLog;
}

/** Rejects with StoreSetupError when whoever started the server has something to mend. */
export async function openStore({ dataDir, eventStoreUrl, log }: StoreOptions): Promise<EventStore> {
  if (!eventStoreUrl) return new SqliteStore(dataDir, log);
  // The gRPC client takes a while to load, and most tables never need it.
  const { EventStoreDbStore } = await import('./eventstoredb/eventstoredb-store.js');
  return EventStoreDbStore.open(eventStoreUrl, log);
}
