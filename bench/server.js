// One system's server as a child process, watched from outside.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { newFolder } from './folders.js';
import { pidusage } from './peers/libraries.js';
import { Table } from './table.js';
import { HOST } from './workload.js';

const LAST_WORDS = 4000;

const running = new Set();
process.prependListener('exit', () => running.forEach((child) => child.kill('SIGKILL')));

// The caller's own settings must not send the benchmark to a real store.
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(SPELLSTREAM|EVENTSTORE)_/.test(name)),
);

function launch({ name, script, args, env, nodeFlags = [] }, folder) {
  const command = [...nodeFlags, fileURLToPath(new URL(script, import.meta.url)), ...args(folder)];
  const child = spawn(process.execPath, command, { env: { ...inherited, ...env } });
  running.add(child);
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr = (stderr + chunk).slice(-LAST_WORDS)));
  child.on('close', (code, signal) => {
    running.delete(child);
    if (!child.killed) throw new Error(`${name} ended by itself (${signal ?? code}):\n${stderr}`);
  });
  return child;
}

const announcedPort = ({ stdout }) =>
  new Promise((resolve) => {
    createInterface({ input: stdout }).on('line', (line) => {
      const port = /listening on http:\S+:(\d+)/.exec(line)?.[1];
      if (port) resolve(port);
    });
  });

export async function startServer(system, folder = newFolder()) {
  const started = performance.now();
  const child = launch(system, folder);
  const origin = `http://${HOST}:${await announcedPort(child)}`;
  const tables = [];
  return {
    system,
    folder,
    origin,
    startMs: performance.now() - started,

    /** With all its seats taken, in a new campaign unless one is given. */
    async openTable(campaign) {
      const table = new Table(system, origin, campaign ?? (await system.found(origin)));
      tables.push(table);
      await table.seatEveryone();
      return table;
    },

    async usage() {
      const { ctime, memory } = await pidusage(child.pid);
      return { cpuMs: ctime, rssMb: memory / 2 ** 20 };
    },

    async stop(signal = 'SIGTERM') {
      for (const table of tables) table.close();
      child.kill(signal);
      await once(child, 'close');
    },
  };
}
