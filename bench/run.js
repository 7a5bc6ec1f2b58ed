import { availableParallelism, constants, cpus, loadavg } from 'node:os';
import { pathToFileURL } from 'node:url';
import { longCampaigns } from './long-campaigns.js';
import { timed } from './measure.js';
import { readOptions } from './options.js';
import { figure } from './report.js';
import { correction } from './scenarios/correction.js';
import { flood } from './scenarios/flood.js';
import { history } from './scenarios/history.js';
import { hundred, thousand } from './scenarios/many-tables.js';
import { odds } from './scenarios/odds.js';
import { one } from './scenarios/one.js';
import { open } from './scenarios/open.js';
import { past } from './scenarios/past.js';
import { phone } from './scenarios/phone.js';
import { soak } from './scenarios/soak.js';
import { twoServers } from './scenarios/two-servers.js';
import { boardgameIo, floor } from './systems/peers.js';
import { spellstream as product } from './systems/spellstream.js';

const USUAL = { one, hundred, history, open, past, correction, flood, odds, phone, thousand };
const SCENARIOS = { ...USUAL, soak, 'two-servers': twoServers };
const PEERS = [floor, boardgameIo];

const { chosen, quick, plan, rounds, without, bin, nodeFlags, eventStoreUrl } = readOptions({
  scenarios: Object.keys(SCENARIOS),
  peers: PEERS.map(({ name }) => name),
});

/** A cast that never arrives would otherwise be awaited for ever. */
const patienceMs = 600_000 + plan.minuteMs * (2 + plan.soakMinutes + (rounds ?? 0));

// Exiting is what ends the servers and removes their folders.
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
process.stdout.on('error', () => process.exit(1));

console.log(
  `# Benchmark\n\nNode ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}.`,
);
if (quick)
  console.log('\nThis quick run only shows that the benchmark works. Its figures and verdicts mean nothing.');
if (nodeFlags.length > 0) console.log(`\nSpellstream runs with ${nodeFlags.join(' ')}.`);

const spellstream = { ...product, nodeFlags, ...(bin && { script: pathToFileURL(bin) }) };
const systems = [spellstream, ...PEERS.filter(({ name }) => !without.includes(name))];
const run = {
  spellstream,
  systems,
  plan,
  rounds,
  eventStoreUrl,
  long: longCampaigns(spellstream, plan.sizes),
};

for (const name of chosen.length > 0 ? chosen : Object.keys(USUAL)) {
  console.log(`\n## ${name}`);
  const impatience = setTimeout(() => {
    throw new Error(`"${name}" did not finish in ${figure(patienceMs / 60_000)} minutes.`);
  }, patienceMs);
  const ms = await timed(() => SCENARIOS[name](run));
  clearTimeout(impatience);
  console.log(`\nIt took ${figure(ms / 1000)} s, and left a load average of ${figure(loadavg()[0])}.`);
}
