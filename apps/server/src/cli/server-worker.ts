// The body of the server's thread: it starts the server, reports once, and stops it when told to.
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { StoreSetupError } from '@spellstream/event-store';
import type { Settings } from '../platform/settings.js';
import { startServer, type RunningServer } from '../server.js';

/** A refusal is one line for the person at the terminal. */
export type Report = Omit<RunningServer, 'stop'> | { refusal: string };

function explain(error: unknown, { port, bind }: Settings): string {
  if (error instanceof StoreSetupError) return error.message;
  const { code, syscall } = Object(error) as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE')
    return `Port ${port} is in use. Stop what is using it, or choose another with --port.`;
  if (syscall === 'listen' && code === 'EACCES')
    return `Port ${port} needs more rights. Choose one above 1023 with --port.`;
  if (syscall === 'listen' || syscall === 'getaddrinfo')
    return `Cannot listen on ${bind}: --bind takes an address of this machine (${code}).`;
  throw error;
}

const settings = workerData as Settings;
const report = (news: Report): void => parentPort!.postMessage(news);
const server = await startServer(settings).catch((error: unknown) =>
  report({ refusal: explain(error, settings) }),
);
if (server) {
  report({ localOrigin: server.localOrigin, linkOrigin: server.linkOrigin });
  await once(parentPort!, 'message');
  await server.stop();
}
// Ends this thread alone, whatever handles are still open.
process.exit();
