import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { afterTest } from './support.js';

const WRITER = fileURLToPath(new URL('writer.js', import.meta.url));

/** Starts writer.js, through another command if one is given. */
export function startWriter(through: string[] = []) {
  const [command, ...args] = [...through, process.execPath, WRITER];
  const child = spawn(command!, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const closed = once(child, 'close');
  const acknowledged = new Map<string, number>();
  const waiting: ((value: unknown) => void)[] = [];
  child.on('message', (message: any) => {
    if (message.stream) acknowledged.set(message.stream, message.acknowledged);
    else waiting[message.id]!(message.value);
  });
  const kill = async () => {
    child.kill('SIGKILL');
    await closed;
  };
  afterTest(kill);
  const ask = (name: string, ...args: unknown[]) =>
    new Promise<any>((answered) => child.send({ id: waiting.push(answered) - 1, name, args }));
  return { pid: child.pid!, ask, acknowledged, kill };
}
