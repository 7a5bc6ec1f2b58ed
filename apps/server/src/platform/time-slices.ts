import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Steps } from '@spellstream/timeline';

const SLICE_MS = 4;

/** Runs long work a few milliseconds at a time, so that other campaigns keep answering. */
export async function inSlices<T>(steps: Steps<T>): Promise<T> {
  for (let until = performance.now() + SLICE_MS; ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < until) continue;
    await nextTurn();
    until = performance.now() + SLICE_MS;
  }
}
