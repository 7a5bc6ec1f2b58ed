import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition, and gives its value. */
export async function until<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  // It asks less often as time goes by, since asking takes CPU from what it waits for.
  for (
    let tries = 0, deadline = Date.now() + 40_000;
    Date.now() < deadline;
    await sleep(Math.min(10 + 3 * tries++, 60))
  ) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
