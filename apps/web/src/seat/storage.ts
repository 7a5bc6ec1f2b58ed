import type { OutboxStorage } from '@spellstream/client';

/** A browser that blocks site data throws on any use of `localStorage`. Play goes on without it. */
export const storage: OutboxStorage = {
  getItem(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      // The link in the address bar still opens the seat.
    }
  },
};

export const recall = <T>(key: string, otherwise: T): T =>
  (JSON.parse(storage.getItem(`spellstream.${key}`) ?? 'null') as T | null) ?? otherwise;

export const keep = (key: string, value: unknown): void =>
  storage.setItem(`spellstream.${key}`, JSON.stringify(value));
