import type { Command } from '@spellstream/protocol';

/** `localStorage` fits. */
export interface OutboxStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface Queued {
  command: Command;
  /** When its sender last asked for it, in milliseconds since 1970. */
  at: number;
}

/** The unanswered commands of one seat. Each change reads first, since two tabs may share the storage. */
export class StoredQueue {
  constructor(
    private readonly storage: OutboxStorage,
    private readonly key: string,
  ) {}

  read(): Queued[] {
    try {
      const stored = JSON.parse(this.storage.getItem(this.key) ?? '[]') as Queued[];
      return stored.filter(({ command, at }) => typeof command.id === 'string' && typeof at === 'number');
    } catch {
      return [];
    }
  }

  put({ command, at }: Queued): void {
    const byId = new Map(this.read().map((queued) => [queued.command.id, queued]));
    this.write([...byId.set(command.id, { command, at }).values()]);
  }

  remove(id: string): void {
    this.write(this.read().filter(({ command }) => command.id !== id));
  }

  private write(queue: Queued[]): void {
    try {
      this.storage.setItem(this.key, JSON.stringify(queue));
    } catch {
      // A full storage must not stop play: the command is still sent, and still shows as pending.
    }
  }
}
