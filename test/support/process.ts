import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { atTheEnd } from './cleanup.js';

const BIN = fileURLToPath(new URL('../../bin/spellstream.js', import.meta.url));

export type Env = Record<string, string | undefined>;

/** The built command line as a child process, deaf to the settings of whoever runs the tests. */
export function launch(args: string[], env: Env = {}, through: string[] = []) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SPELLSTREAM|EVENTSTORE)_/.test(name));
  const [command, ...rest] = [...through, process.execPath, BIN, ...args];
  const child = spawn(command, rest, {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  const signal = (name: NodeJS.Signals) => (child.kill(name), ended);
  atTheEnd(() => signal('SIGKILL'));
  return { child, output, ended, signal };
}

export const runCli = (args: string[], env?: Env) => launch(args, env).ended;
