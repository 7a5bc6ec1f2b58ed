import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition, and gives its value. */
export async function until<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 40_000; Date.now() < deadline; await sleep(15)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
