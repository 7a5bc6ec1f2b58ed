// Packs the project, installs the tarball in an empty folder, and uses it there as a stranger would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'spellstream package '));
const children = [];
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

const node = (args, cwd = folder) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
const npm = (args, cwd) => node([process.env.npm_execpath, ...args, '--loglevel=error'], cwd);

async function startUntil(pattern, command, args) {
  const child = spawn(command, args, {
    cwd: folder,
    env: { ...process.env, EVENTSTORE_URL: '', SPELLSTREAM_ADMIN_KEY: '' },
  });
  children.push(child);
  let printed = '';
  for await (const [text] of on(child.stdout, 'data', { signal: AbortSignal.timeout(60_000) })) {
    const match = pattern.exec((printed += text));
    if (match) return { child, match };
  }
}

const [{ filename }] = JSON.parse(npm(['pack', '--json', '--pack-destination', folder], '.'));
writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
npm(['install', '--no-audit', '--ignore-scripts', `./${filename}`]);
assert(!existsSync(join(folder, 'node_modules/typescript')), 'The package must not bring a compiler.');

const bin = join(folder, 'node_modules/.bin/spellstream');
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
assert.equal(execFileSync(bin, ['--version'], { encoding: 'utf8' }).trim(), version);

const flags = ['--port', '0', '--bind', '127.0.0.1', '--data', join(folder, 'data')];
const { child: server, match } = await startUntil(/(http:\S+)\/admin#(\S+)\s/, bin, ['serve', ...flags]);
const [, origin, adminKey] = match;
async function fetched(path, options) {
  const response = await fetch(origin + path, options);
  assert(response.ok, `${path} answered ${response.status}.`);
  return response.text();
}

const [script] = /\/assets\/[^"]+\.js/.exec(await fetched('/admin'));
await Promise.all(
  [script, '/api/openapi.json', '/api/docs/swagger-ui-bundle.js'].map((path) => fetched(path)),
);
const demo = await fetched('/api/campaigns/demo', {
  method: 'POST',
  headers: { authorization: `Bearer ${adminKey}` },
});

copyFileSync(join(folder, 'node_modules/spellstream/examples/follow-table.js'), join(folder, 'bot.js'));
await startUntil(/Hawk/, process.execPath, ['bot.js', JSON.parse(demo).screenLink]);

writeFileSync(
  join(folder, 'typed.ts'),
  `import { connect, parseLink } from 'spellstream/client';
  import type { View } from 'spellstream/protocol';
  const table = connect(parseLink(''));
  table.view$.subscribe((view: View) => view.clock.toFixed());
  // @ts-expect-error: the types know the commands.
  void table.send({ type: 'CastSpell' });`,
);
node([
  resolve('node_modules/typescript/bin/tsc'),
  '--noEmit',
  '--strict',
  '--skipLibCheck',
  '--module',
  'nodenext',
  'typed.ts',
]);

server.kill();
assert.deepEqual(await once(server, 'exit'), [0, null]);
console.log(`${filename} installs and serves, and its client and types work.`);
process.exit(0);
