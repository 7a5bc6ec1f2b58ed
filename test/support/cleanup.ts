import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach } from '@jest/globals';

const chores: (() => unknown)[] = [];
let choresBeforeTest = 0;

/** What a test starts is ended after it, and what a `beforeAll` starts after the file's last test. Newest first. */
export const atTheEnd = (chore: () => unknown): void => void chores.push(chore);

async function doChores(from: number): Promise<void> {
  for (const chore of chores.splice(from).reverse()) await chore();
}

beforeEach(() => void (choresBeforeTest = chores.length));
afterEach(() => doChores(choresBeforeTest));
afterAll(() => doChores(0));

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'spellstream-'));
  atTheEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
