// Data folders, all under one temporary folder that goes when the run ends.
import { closeSync, cpSync, fsyncSync, mkdtempSync, openSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'spellstream-bench-'));

export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
process.on('exit', () => removeFolder(root));

export const newFolder = () => mkdtempSync(join(root, 'data-'));

/** The copy is synced, or else the first commit to it would be timed writing all of it out. */
export function copyOfFolder(original) {
  const copy = newFolder();
  cpSync(original, copy, { recursive: true, preserveTimestamps: true });
  for (const entry of readdirSync(copy, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = openSync(join(entry.parentPath, entry.name), 'r+');
    fsyncSync(file);
    closeSync(file);
  }
  return copy;
}
