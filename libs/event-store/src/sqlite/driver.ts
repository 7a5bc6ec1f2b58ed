import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

export {
  DatabaseSync,
  type DatabaseSyncInstance as Database,
  type StatementSyncInstance as Statement,
} from '@photostructure/sqlite';

/** From https://sqlite.org/rescode.html */
export const RESULT = { busy: 5, readOnly: 8, corrupt: 11, full: 13, notADatabase: 26, writeFailed: 778 };

/** Whether SQLite threw the error with one of these codes, primary or extended. */
export function hasResult(error: unknown, ...codes: number[]): boolean {
  const { errcode = 0 } = Object(error) as { errcode?: number };
  return codes.includes(errcode) || codes.includes(errcode & 0xff);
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
  const driver = createRequire(import.meta.url).resolve('@photostructure/sqlite');
  const worker = new Worker(COPY_SCRIPT, { eval: true, execArgv: [], workerData: { driver, from, to } });
  await once(worker, 'exit');
}
