// What the command line keeps in the data folder, beside the store.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { randomToken } from '../campaigns/secrets.js';
import { CliError } from './cli-error.js';

/** How the export and import commands reach the server that holds this folder. Its key lasts for one run. */
export interface Contact {
  readonly origin: string;
  readonly key: string;
}

const ADMIN_KEY = 'admin-key';
const CONTACT = 'running.json';

function inFolder<T>(dataDir: string, name: string, work: (file: string) => T): T {
  try {
    return work(join(dataDir, name));
  } catch (error) {
    throw new CliError(`Cannot write to the data folder ${dataDir}: ${(error as Error).message}`);
  }
}

const read = (dataDir: string, name: string): string =>
  inFolder(dataDir, name, (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim() : ''));

const write = (dataDir: string, name: string, text: string): void =>
  inFolder(dataDir, name, (file) => {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${text}\n`, { mode: 0o600, flush: true });
  });

/** Made by the first start. */
export function keptAdminKey(dataDir: string): string {
  if (!read(dataDir, ADMIN_KEY)) write(dataDir, ADMIN_KEY, randomToken());
  return read(dataDir, ADMIN_KEY);
}

export function readContact(dataDir: string): Contact | undefined {
  const text = read(dataDir, CONTACT);
  return text ? (JSON.parse(text) as Contact) : undefined;
}

export const leaveContact = (dataDir: string, contact: Contact): void =>
  write(dataDir, CONTACT, JSON.stringify(contact));

/** A disk that has turned read-only must not spoil a stop: the file is only read while its folder is locked. */
export const removeContact = (dataDir: string): Promise<void> =>
  rm(join(dataDir, CONTACT)).catch(() => undefined);
