import { listBackups, restoreBackup } from '@spellstream/event-store';
import { CliError } from './cli-error.js';
import type { Options } from './options.js';

function embeddedFolder({ dataDir, eventStoreUrl }: Options): string {
  if (eventStoreUrl === undefined) return dataDir;
  throw new CliError('Only the embedded store keeps its own backups. Use EventStoreDB’s tools, or export.');
}

export async function showBackups(options: Options): Promise<void> {
  const backups = await listBackups(embeddedFolder(options));
  if (backups.length === 0) console.log(`There are no backups in ${options.dataDir} yet.`);
  for (const { file, takenAt, bytes } of backups)
    console.log(`${takenAt.toISOString()}  ${`${Math.ceil(bytes / 1024)} kB`.padStart(10)}  ${file}`);
}

export async function restore(options: Options, backup: string): Promise<void> {
  const { file, keptAside } = await restoreBackup(embeddedFolder(options), backup);
  console.log(`Restored ${file}`);
  if (keptAside) console.log(`The database that it replaced is kept in ${keptAside}`);
}
