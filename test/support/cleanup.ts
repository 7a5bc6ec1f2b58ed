import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from '@jest/globals';

const chores: (() => unknown)[] = [];

/** Whatever a test file starts through these helpers is ended after its last test, newest first. */
export const atTheEnd = (chore: () => unknown): void => void chores.push(chore);

afterAll(async () => {
  for (const chore of chores.splice(0).reverse()) await chore();
});

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'spellstream-'));
  atTheEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
