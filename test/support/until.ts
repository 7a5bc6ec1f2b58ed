import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition, and gives its value. */
export async function until<T>(
  what: string,
  check: () => T | Promise<T>,
  longestPauseMs = 60,
): Promise<NonNullable<T>> {
  for (let pauseMs = 10, deadline = Date.now() + 40_000; Date.now() < deadline; pauseMs += 3) {
    const value = await check();
    if (value) return value;
    // It asks less and less often, since asking takes CPU from what it waits for.
    await sleep(Math.min(pauseMs, longestPauseMs));
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
