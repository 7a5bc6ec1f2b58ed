import { rm, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { reasonOf, type StoreLog } from '../log.js';
import { backupFile, listBackups, type Backup } from './backup-files.js';
import {
  backupsFolder,
  databaseFile,
  makePrivateFile,
  makePrivateFolder,
  renameDurably,
} from './data-folder.js';
import { copyDatabase, peek } from './driver.js';
import { STREAM_LENGTH } from './schema.js';

const FIRST_CHECK_MS = 20_000;
const CHECK_EVERY_MS = 60_000;
const MIN_GAP_MS = 15 * 60_000;
const KEEP_LATEST = 3;
const KEEP_DAYS = 4;

/** Keeps a store's backups up to date until stopped. */
export class RollingBackups {
  private timer: NodeJS.Timeout;
  private running?: Promise<void>;

  constructor(
    private readonly dataDir: string,
    private readonly log: StoreLog,
  ) {
    this.timer = setTimeout(() => this.check(), FIRST_CHECK_MS).unref();
  }

  async stop(): Promise<void> {
    clearTimeout(this.timer);
    await this.running;
  }

  private check(): void {
    this.timer = setTimeout(() => this.check(), CHECK_EVERY_MS).unref();
    this.running ??= backUpIfDue(this.dataDir, new Date())
      .then((file) => void (file && this.log.info({ file }, 'Made a backup')))
      .catch((error) => this.log.warn({ reason: reasonOf(error) }, 'Could not make a backup'))
      .finally(() => (this.running = undefined));
  }
}

/** Goes by the files alone, so restarts make no extra backups. Gives the new backup's path, if it made one. */
export async function backUpIfDue(dataDir: string, now: Date): Promise<string | undefined> {
  // Those dated ahead, by a clock that was wrong, neither hold up new backups nor push them out.
  const earlier = (await listBackups(dataDir)).filter(({ takenAt }) => takenAt <= now);
  const [latest] = earlier;
  if (latest && now.getTime() - latest.takenAt.getTime() < MIN_GAP_MS) return;
  const events = countEvents(databaseFile(dataDir));
  if (events === 0 || (latest && holdsExactly(latest, events))) return;

  const file = backupFile(dataDir, now);
  await writeWhole(dataDir, file);
  for (const old of surplus([{ file, takenAt: now }, ...earlier])) await rm(old.file);
  return file;
}

/** The log only grows, so its size tells whether it has changed. */
function countEvents(file: string): number {
  return peek(file, `SELECT total(${STREAM_LENGTH}) FROM streams`) as number;
}

function holdsExactly(backup: Backup, events: number): boolean {
  try {
    return countEvents(backup.file) === events;
  } catch {
    return false;
  }
}

async function writeWhole(dataDir: string, file: string): Promise<void> {
  const folder = backupsFolder(dataDir);
  const unfinished = join(folder, 'unfinished');
  const discard = () => Promise.all(['', '-journal'].map((end) => rm(unfinished + end, { force: true })));
  makePrivateFolder(folder);
  await discard();
  const [disk, database] = await Promise.all([statfs(folder), stat(databaseFile(dataDir))]);
  if (disk.bavail * disk.bsize < 2 * database.size)
    throw new Error('it would leave too little room for play');
  try {
    makePrivateFile(unfinished);
    await copyDatabase(databaseFile(dataDir), unfinished);
    renameDurably(unfinished, file);
  } finally {
    await discard();
  }
}

/** All but the latest few and the last of each recent day that has any, so one evening cannot flush the rest. */
function surplus<T extends { takenAt: Date }>(newestFirst: T[]): T[] {
  const day = (backup?: T) => backup?.takenAt.toDateString();
  const lastOfEachDay = newestFirst.filter((backup, index) => day(backup) !== day(newestFirst[index - 1]));
  const kept = new Set([...newestFirst.slice(0, KEEP_LATEST), ...lastOfEachDay.slice(0, KEEP_DAYS)]);
  return newestFirst.filter((backup) => !kept.has(backup));
}
