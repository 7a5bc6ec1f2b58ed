import { atTheEnd } from './cleanup.js';
import { importOnce } from './import-once.js';

const { inNewProcess, inReusedProcess } = await importOnce(new URL('cli-processes.js', import.meta.url));

/** A server that has not stopped by then is killed, so that the next test does not inherit what holds it up. */
const STOP_PATIENCE_MS = 1500;

export type Env = Record<string, string | undefined>;

export interface LaunchOptions {
  /** Runs bin/spellstream.js itself, at about two seconds of CPU a time. For tests of how the process ends. */
  newProcess?: boolean;
  /** A command that ends by becoming that new process. */
  through?: string[];
}

type Output = { stdout: string; stderr: string };
type Ended = Promise<Output & { code: number | null }>;

export interface CliRun {
  pid: number;
  output: Output;
  hasEnded: boolean;
  ended: Ended;
  signal(name: NodeJS.Signals): Ended;
  /** Fires at once each `setTimeout` of just that length, ten seconds or more. Not in a new process. */
  skipWait(ms: number): void;
  /** Of `performance.now`, by which the server measures work. Not in a new process. */
  setClockSpeed(times: number): void;
}

/** The built command line as a child process, deaf to the settings of whoever runs the tests. The caller ends it. */
export function startCli(args: string[], env: Env = {}, { newProcess, through }: LaunchOptions = {}): CliRun {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SPELLSTREAM|EVENTSTORE)_/.test(name));
  const variables = { ...Object.fromEntries(inherited), ...env };
  // Node reads its options only as it starts.
  const isNew = newProcess || through || env.NODE_OPTIONS;
  return isNew ? inNewProcess(args, variables, through) : inReusedProcess(args, variables);
}

export async function endCli(run: CliRun): Promise<void> {
  const impatience = setTimeout(() => run.signal('SIGKILL'), STOP_PATIENCE_MS);
  await run.signal('SIGTERM');
  clearTimeout(impatience);
}

export function launch(args: string[], env?: Env, options?: LaunchOptions): CliRun {
  const run = startCli(args, env, options);
  atTheEnd(() => endCli(run));
  return run;
}

export const runCli = (args: string[], env?: Env, options?: LaunchOptions) =>
  launch(args, env, options).ended;
