// Runs the built command line once for each message. Loading it costs ten times as much as starting a server.
import { createRequire } from 'node:module';
import { setClockSpeed } from './fast-clock.js';
import { skipWait } from './long-timers.js';
import { runCli } from '../../dist/apps/server/src/cli/cli.js';

// Node loads it a fifth faster this way than by the command line's own `import`.
createRequire(import.meta.url)('../../dist/apps/server/src/server.js');

const flushed = (stream, text) => new Promise((resolve) => stream.write(text, resolve));

async function run({ args, env, endMark }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  const code = await runCli(args);
  setClockSpeed(1);
  process.removeAllListeners('SIGINT').removeAllListeners('SIGTERM');
  await Promise.all([flushed(process.stdout, endMark), flushed(process.stderr, endMark)]);
  process.send(code);
}

process.on('message', (message) => {
  if (message.skipWait) skipWait(message.skipWait);
  else if (message.clockSpeed) setClockSpeed(message.clockSpeed);
  else void run(message);
});
process.on('disconnect', () => process.exit());
