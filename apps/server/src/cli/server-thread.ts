import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Settings } from '../platform/settings.js';
import type { RunningServer } from '../server.js';
import { CliError } from './cli-error.js';
import type { Report } from './server-worker.js';

/**
 * On a large machine V8 lets its space for new objects grow past 100 MB under load, which is a third of the
 * server's memory. A thread's limits let the program bound that, however Node was started.
 */
const YOUNG_GENERATION_MB = 24;
/** The heap's limit in docs/limits.md. Node's own would vary with the machine. */
const OLD_GENERATION_MB = 2000;
/** Left alone, V8 lets garbage swell the heap to between two and four times what is in use. */
const HEAP_GROWTH_PERCENT = 30;

/** Runs the server in a thread of its own. An error that escapes there ends the process, as it would here. */
export async function startServerThread(settings: Settings): Promise<RunningServer> {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  const worker = new Worker(new URL('./server-worker.js', import.meta.url), {
    workerData: settings,
    resourceLimits: {
      maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
      maxOldGenerationSizeMb: OLD_GENERATION_MB,
    },
  });
  const [report] = (await once(worker, 'message')) as [Report];
  if ('refusal' in report) throw new CliError(report.refusal);
  return {
    ...report,
    async stop() {
      worker.postMessage('stop');
      await once(worker, 'exit');
    },
  };
}
