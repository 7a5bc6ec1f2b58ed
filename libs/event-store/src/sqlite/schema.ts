import { StoreSetupError } from '../port.js';
import { databaseFile, makePrivateFile, unwritable } from './data-folder.js';
import { DatabaseSync, isDamage, peek, type Database } from './driver.js';

/** "Spel" in ASCII. */
const APPLICATION_ID = 0x5370656c;
const SCHEMA_VERSION = 1;

// An event's key packs its stream's number above its revision. The table is then its own index,
// so an ordinary commit touches one b-tree, and a stream's events lie side by side.
const SCHEMA = `
  CREATE TABLE streams (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE events (
    key INTEGER PRIMARY KEY, -- streams.number << 32 | revision
    id TEXT NOT NULL,
    type TEXT NOT NULL,
    catalogue_order INTEGER,
    data TEXT NOT NULL
  ) STRICT;
  CREATE INDEX catalogue ON events (catalogue_order) WHERE catalogue_order IS NOT NULL;
  CREATE TABLE snapshots (stream TEXT PRIMARY KEY, snapshot BLOB NOT NULL) STRICT;
  PRAGMA application_id = ${APPLICATION_ID};`;

/** Every connection that writes needs them. On macOS only fullfsync reaches past the drive's cache. */
export const WRITING_PRAGMAS = `PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
  PRAGMA journal_size_limit = ${16 * 1024 * 1024}`;

/** How many events the row of `streams` in scope holds. */
export const STREAM_LENGTH = `coalesce((
  SELECT (max(key) & 0xffffffff) + 1 FROM events
  WHERE key >= number << 32 AND key < (number + 1) << 32), 0)`;

/** Throws unless the file is blank or this release can use it. */
export function identify(file: string): 'blank' | 'ours' {
  const owner = peek(file, 'SELECT * FROM pragma_application_id');
  const version = peek(file, 'SELECT * FROM pragma_user_version') as number;
  if (owner === 0 && peek(file, 'SELECT count(*) FROM sqlite_schema') === 0) return 'blank';
  if (owner !== APPLICATION_ID) throw new StoreSetupError(`${file} is another program's database.`);
  if (version <= SCHEMA_VERSION) return 'ours';
  throw new StoreSetupError(
    `${file} was written by a newer Spellstream (format ${version}; this one reads ${SCHEMA_VERSION}). Upgrade to open it.`,
  );
}

export function openDatabase(dataDir: string): Database {
  const file = databaseFile(dataDir);
  let database: Database | undefined;
  try {
    makePrivateFile(file);
    const blank = identify(file) === 'blank';
    database = new DatabaseSync(file);
    // A journal file left by a crash during the switch to WAL would shut out the read-only look above.
    if (blank) database.exec('PRAGMA journal_mode = MEMORY');
    database.exec(`PRAGMA journal_mode = WAL; ${WRITING_PRAGMAS}`);
    // Always a write, because SQLite opens a write-protected file for reading without a word.
    database.exec(`BEGIN; ${blank ? SCHEMA : ''} PRAGMA user_version = ${SCHEMA_VERSION}; COMMIT`);
    return database;
  } catch (cause) {
    database?.close();
    throw explainOpenFailure(dataDir, cause);
  }
}

export function explainOpenFailure(dataDir: string, cause: unknown): StoreSetupError {
  if (cause instanceof StoreSetupError) return cause;
  if (!isDamage(cause)) return unwritable(dataDir, cause);
  return new StoreSetupError(
    `${databaseFile(dataDir)} is damaged or is not a database. "spellstream backups" lists what can be restored.`,
    { cause },
  );
}
