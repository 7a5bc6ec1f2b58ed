import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { DatabaseSync } from '@photostructure/sqlite';
import { reasonOf } from '../log.js';

export { DatabaseSync };
export type Database = InstanceType<typeof DatabaseSync>;

/** For the scripts of other threads, which have no folder to resolve it from. */
export const DRIVER_PATH = createRequire(import.meta.url).resolve('@photostructure/sqlite');

/** From https://sqlite.org/rescode.html */
export const RESULT = { busy: 5, readOnly: 8, full: 13, constraint: 19, writeFailed: 778 };

/** Whether SQLite threw the error with one of these codes, primary or extended. */
export function hasResult(error: unknown, ...codes: number[]): boolean {
  const { sqliteExtendedCode: code = 0 } = Object(error) as { sqliteExtendedCode?: number };
  return codes.includes(code) || codes.includes(code & 0xff);
}

/** Goes by SQLite's wording, because the binding gives no code when a query fails part-way. */
export const isDamage = (error: unknown) => /malformed|not a database/.test(reasonOf(error));

export const damaged = (cause: unknown) =>
  new Error('Part of the database is damaged. Restore a backup.', { cause });

/** After any other error, a failed sync for one, the commit may be in the WAL for a restart to find. */
export const wasRefused = (error: unknown): boolean =>
  hasResult(error, RESULT.full, RESULT.writeFailed, RESULT.readOnly, RESULT.busy, RESULT.constraint) ||
  isDamage(error);

/**
 * One value from a database, by a connection that can neither write to it nor checkpoint it.
 * No statement is prepared: one would hold the file open, past `close`, until it is garbage collected.
 */
export function peek(file: string, query: string): unknown {
  const database = new DatabaseSync(file, { readOnly: true });
  try {
    let answer: unknown;
    database.function('answer', (value: unknown) => void (answer = value));
    database.exec(`SELECT answer((${query}))`);
    return answer;
  } finally {
    database.close();
  }
}

const COPY_SCRIPT = `
  const { driver, from, to } = require('node:worker_threads').workerData;
  const database = new (require(driver).DatabaseSync)(from, { readOnly: true, timeout: 5000 });
  try {
    database.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
    database.prepare('VACUUM INTO ?').run(to);
  } finally {
    database.close();
  }`;

/**
 * Writes a synced copy of one moment of a database, on another thread, while writers carry on.
 * It goes row by row, so a damaged page fails the copy; the backup API would pass the damage on.
 */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const worker = new Worker(COPY_SCRIPT, {
    eval: true,
    execArgv: [],
    workerData: { driver: DRIVER_PATH, from, to },
  });
  await once(worker, 'exit');
}
