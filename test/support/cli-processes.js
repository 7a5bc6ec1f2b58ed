// The built command line as a child process. This module outlives a test file, and so do its idle processes.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/spellstream.js', import.meta.url));
const REUSABLE = fileURLToPath(new URL('reusable-cli.js', import.meta.url));

/** These processes end before inlining has earned back what it costs to compile. */
const NODE_FLAGS = ['--no-turbo-inlining'];

const idle = [];

const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
const handlesOf = (child) => [child, child.stdout, child.stderr, child.channel];

/** Fills `output[name]`, and resolves at `endMark`, which is left out. */
function collect(child, name, output, endMark) {
  return new Promise((resolve) => {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
      if (!endMark || !output[name].includes(endMark)) return;
      output[name] = output[name].split(endMark)[0];
      child[name].removeAllListeners('data');
      resolve();
    });
  });
}

/** `ended` gives the exit code. A signal after that does nothing, since the process may be at other work. */
function runOf(child, output, exitCode) {
  const run = {
    pid: child.pid,
    output,
    hasEnded: false,
    ended: exitCode.then((code) => {
      run.hasEnded = true;
      return { code, ...output };
    }),
    skipWait: (ms) => child.send({ skipWait: ms }),
    setClockSpeed: (times) => child.send({ clockSpeed: times }),
    signal(name) {
      if (!run.hasEnded) child.kill(name);
      return run.ended;
    },
  };
  return run;
}

export function inNewProcess(args, env, through = []) {
  const [command, ...rest] = [...through, process.execPath, ...NODE_FLAGS, BIN, ...args];
  const child = spawn(command, rest, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) void collect(child, name, output);
  return runOf(child, output, next(child, 'close'));
}

/** The run has the process to itself, and hands it on if it ends cleanly. */
export function inReusedProcess(args, env) {
  const child =
    takeIdle() ??
    spawn(process.execPath, [...NODE_FLAGS, REUSABLE], { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const [output, endMark] = [{ stdout: '', stderr: '' }, randomUUID()];
  const printed = Object.keys(output).map((name) => collect(child, name, output, endMark));
  const returned = Promise.all([next(child, 'message'), ...printed]).then(([code]) => code);
  const run = runOf(child, output, Promise.race([returned, next(child, 'close')]));
  void run.ended.then(() => release(child));
  child.send({ args, env, endMark });
  return run;
}

function takeIdle() {
  const child = idle.pop();
  if (!child) return undefined;
  if (!child.connected) return takeIdle();
  for (const handle of handlesOf(child)) handle.ref();
  return child;
}

function release(child) {
  if (!child.connected) return;
  child.removeAllListeners('close');
  // An idle process does not hold up the worker, and ends when the worker does.
  for (const handle of handlesOf(child)) handle.unref();
  idle.push(child);
}
