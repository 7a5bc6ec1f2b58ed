import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { backupsFolder } from './data-folder.js';

export interface Backup {
  /** The full path. */
  readonly file: string;
  readonly takenAt: Date;
  readonly bytes: number;
}

const BACKUP_NAME = /^spellstream-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)Z\.db$/;

/** A time in UTC, without the colons that Windows forbids in names. */
export const timeInName = (time: Date) => `${time.toISOString().slice(0, 19).replaceAll(':', '-')}Z`;

export const backupFile = (dataDir: string, takenAt: Date) =>
  join(backupsFolder(dataDir), `spellstream-${timeInName(takenAt)}.db`);

/** The embedded store's own backups, newest first. */
export async function listBackups(dataDir: string): Promise<Backup[]> {
  const folder = backupsFolder(dataDir);
  if (!existsSync(folder)) return [];
  const names = (await readdir(folder)).filter((name) => BACKUP_NAME.test(name));
  const describe = async (name: string) => {
    const file = join(folder, name);
    return {
      file,
      takenAt: new Date(name.replace(BACKUP_NAME, '$1:$2:$3Z')),
      bytes: (await stat(file)).size,
    };
  };
  return Promise.all(names.sort().reverse().map(describe));
}
