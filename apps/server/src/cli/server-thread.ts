import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Settings } from '../platform/settings.js';
import type { RunningServer } from '../server.js';
import { CliError } from './cli-error.js';
import type { Report } from './server-worker.js';

/**
 * On a large machine V8 lets its space for new objects grow past 100 MB under load, which is a third of the
 * server's memory. A thread's limits are the only way for a program to bound it without a flag to Node.
 */
const YOUNG_GENERATION_MB = 24;
/** Under 2 GB, V8 lets the heap double between collections; above, it lets it grow fourfold. */
const OLD_GENERATION_MB = 2000;

/** Runs the server in a thread of its own. An error that escapes there ends the process, as it would here. */
export async function startServerThread(settings: Settings): Promise<RunningServer> {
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
