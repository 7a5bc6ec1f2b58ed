import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import {
  packAction,
  unpackAction,
  type Action,
  type ActionStorage,
  type PackedAction,
} from '@spellstream/timeline';
import { LRUCache } from 'lru-cache';
import { randomId } from './secrets.js';

/** About 25,000 ordinary actions. */
const MEMORY_BYTES = 32 * 1024 * 1024;

/** A long read may outlast its campaign, so a file is closed only once nothing can reach it. */
const files = new FinalizationRegistry<number>(closeSync);

/** Holds a timeline's actions in bounded memory. The oldest overflow into a scratch file that has no name. */
export class OverflowingActions implements ActionStorage {
  private readonly inMemory: LRUCache<number, Action>;
  private readonly overflowed = new Map<number, Action | readonly [offset: number, bytes: number]>();
  private file?: number;
  private fileBytes = 0;

  constructor(
    private readonly folder: string,
    memoryBytes = MEMORY_BYTES,
  ) {
    this.inMemory = new LRUCache({
      maxSize: memoryBytes,
      sizeCalculation: (action) => Math.min(bytesOf(action), memoryBytes),
      dispose: (action, position, reason) => reason === 'evict' && this.overflow(position, action),
    });
  }

  get(position: number): Action | undefined {
    const found = this.inMemory.peek(position) ?? this.overflowed.get(position);
    if (found === undefined || 'first' in found) return found;
    const [offset, bytes] = found;
    const json = Buffer.allocUnsafe(bytes);
    readSync(this.file!, json, 0, bytes, offset);
    return unpackAction(JSON.parse(json.toString()) as PackedAction);
  }

  set(position: number, action: Action): void {
    this.overflowed.delete(position);
    this.inMemory.set(position, action);
  }

  delete(position: number): void {
    this.inMemory.delete(position);
    this.overflowed.delete(position);
  }

  private overflow(position: number, action: Action): void {
    const json = Buffer.from(JSON.stringify(packAction(action)));
    try {
      if (writeSync((this.file ??= this.openFile()), json, 0, json.length, this.fileBytes) < json.length)
        throw new Error('The disk is full.');
      this.overflowed.set(position, [this.fileBytes, json.length]);
      this.fileBytes += json.length;
    } catch {
      // A full disk must not make a campaign unreadable.
      this.overflowed.set(position, action);
    }
  }

  private openFile(): number {
    const path = join(this.folder, `history-${randomId()}.tmp`);
    const file = openSync(path, 'wx+', 0o600);
    files.register(this, file);
    unlinkSync(path);
    return file;
  }
}

const bytesOf = ({ first, command, outcome }: Action): number =>
  roughBytes(first) +
  (command === first.command ? 0 : roughBytes(command)) +
  (outcome === first ? 0 : roughBytes(outcome));

/** Near enough to what a JSON value takes in the heap, at a fraction of the cost of encoding it. */
function roughBytes(value: unknown): number {
  if (typeof value === 'string') return 16 + value.length;
  if (typeof value !== 'object' || value === null) return 8;
  let bytes = 32;
  if (Array.isArray(value)) for (const item of value) bytes += roughBytes(item);
  else for (const key in value) bytes += roughBytes((value as Record<string, unknown>)[key]);
  return bytes;
}
