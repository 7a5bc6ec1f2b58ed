import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach } from '@jest/globals';
import { DatabaseSync } from '@photostructure/sqlite';
import {
  openStore,
  StoreUnavailableError,
  type EventStore,
  type NewEvent,
  type StoreLog,
  type StoreNotice,
} from '@spellstream/event-store';
import { filter, firstValueFrom } from 'rxjs';

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
export const afterTest = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);

export const silent = { info() {}, warn() {}, error() {} };
export const newStream = () => `campaign-${randomUUID()}`;
export const event = (type = 'SpellCast', data: object = {}, metadata?: object) => ({
  id: randomUUID(),
  type,
  data: JSON.stringify(data),
  metadata: metadata ? JSON.stringify(metadata) : null,
});
export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'spellstream-store-'));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function open(
  dataDir: string,
  eventStoreUrl?: string,
  log: StoreLog = silent,
): Promise<EventStore> {
  const store = await openStore({ dataDir, eventStoreUrl, log });
  afterTest(() => store.close());
  return store;
}

export async function readAll(store: EventStore, stream: string, from = 0) {
  const events = [];
  for await (const page of store.read(stream, from)) events.push(...page);
  return events;
}

/** Each event's type, and a word for each place where some are lost. */
export async function salvaged(store: EventStore, stream: string) {
  const found = [];
  for await (const page of store.salvage(stream)) found.push(...page);
  return found.map((item) => ('type' in item ? item.type : `lost at ${item.revision}`));
}

export function noticesOf(store: EventStore): StoreNotice[] {
  const notices: StoreNotice[] = [];
  store.notices$.subscribe((notice) => notices.push(notice));
  return notices;
}

export function execute(databaseFile: string, sql: string): void {
  const database = new DatabaseSync(databaseFile);
  database.exec(sql);
  database.close();
}

export const replaceInFile = (file: string, from: string, to: string) =>
  writeFileSync(file, readFileSync(file, 'latin1').replaceAll(from, to), 'latin1');

export const typesIn = async (store: EventStore, stream: string) =>
  (await readAll(store, stream)).map(({ type }) => type);

export const becomes = (store: EventStore, available: boolean) =>
  firstValueFrom(store.available$.pipe(filter((now) => now === available)));

export async function until(condition: () => unknown): Promise<void> {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries === 5000) throw new Error(`Never came true: ${condition}`);
    await sleep(10);
  }
}

/** Repeats an append until the store says yes or no, as its callers must. */
export async function settle(store: EventStore, stream: string, length: number, events: NewEvent[]) {
  for (let tries = 0; ; tries++) {
    await becomes(store, true);
    try {
      return await store.append(stream, length, events);
    } catch (error) {
      if (!(error instanceof StoreUnavailableError) || tries === 100) throw error;
    }
  }
}

export function damagePageHolding(databaseFile: string, text: string): void {
  const bytes = readFileSync(databaseFile);
  const page = Math.floor(bytes.lastIndexOf(text) / 4096) * 4096;
  writeFileSync(databaseFile, bytes.fill(0xff, page, page + 4096));
}
