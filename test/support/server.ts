import type { StandIn } from '../stand-in/index.js';
import { atTheEnd, scratchFolder } from './cleanup.js';
import { httpClient } from './http.js';
import { endCli, startCli, type CliRun, type Env, type LaunchOptions } from './process.js';
import { until } from './until.js';

export const ADMIN_KEY = 'the-admin-key-of-the-tests';
export const STORES = ['sqlite', 'eventstoredb'] as const;

export interface ServerOptions extends LaunchOptions {
  /** Give a stand-in to share it between servers. */
  store?: (typeof STORES)[number] | StandIn;
  /** Rate limits are lifted unless this sets SPELLSTREAM_RATE_LIMIT; `undefined` unsets a variable. */
  env?: Env;
  args?: string[];
  dataDir?: string;
  port?: string;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** The built server, as a child process on loopback. */
export async function startServer(options: ServerOptions = {}) {
  const { store = 'sqlite', args = [], dataDir = scratchFolder() } = options;
  const standIn = store === 'sqlite' ? undefined : store === 'eventstoredb' ? await ownStandIn() : store;
  const env = { SPELLSTREAM_ADMIN_KEY: ADMIN_KEY, SPELLSTREAM_RATE_LIMIT: '0', ...options.env };
  const storeArgs = ['--data', dataDir, ...(standIn ? ['--eventstore', standIn.url] : [])];
  let running: CliRun;
  let { port = '0' } = options;
  const url = () => `http://127.0.0.1:${port}`;
  const as = (token?: string) => httpClient(() => `${url()}/api`, token);

  const ready = () => until('the server to be ready', async () => (await as().get('/health')).status === 200);

  async function start() {
    const flags = ['--port', port, '--bind', '127.0.0.1', ...storeArgs, ...args];
    running = startCli(['serve', ...flags], env, options);
    const { output } = running;
    port = await until('the server to listen', () => {
      if (running.hasEnded) throw new Error(`The server did not start: ${output.stderr}`);
      return /listening on http:\S+:(\d+)[^]*\/admin#/.exec(output.stdout)?.[1];
    });
    await ready();
  }

  atTheEnd(() => endCli(running));
  await start();
  return {
    url: url(),
    dataDir,
    standIn,
    /** The flags that point the command line at this server's store. */
    storeArgs,
    /** Calls routes under /api. */
    as,
    admin: as(ADMIN_KEY),
    output: () => running.output,
    pid: () => running.pid,
    skipWait: (ms: number) => running.skipWait(ms),
    setClockSpeed: (times: number) => running.setClockSpeed(times),
    stop: () => running.signal('SIGTERM'),
    /** As `stop`, but it is killed if it takes long. */
    end: () => endCli(running),
    /** The next start has to load the server anew, which `stop` spares it. */
    kill: () => running.signal('SIGKILL'),
    /** After `stop` or `kill`: the same port and store again. */
    start,
    ready,
    async metric(name: string): Promise<number> {
      const { text } = await as(ADMIN_KEY).get('/metrics');
      return Number(new RegExp(`^spellstream_${name} (.+)$`, 'm').exec(text)?.[1]);
    },
  };
}

async function ownStandIn(): Promise<StandIn> {
  // gRPC takes a while to load, and most tests never need it.
  const { startStandIn } = await import('../stand-in/index.js');
  const standIn = await startStandIn();
  atTheEnd(() => standIn.stop());
  return standIn;
}
