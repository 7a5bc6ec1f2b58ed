import { randomInt, randomUUID } from 'node:crypto';
import { inTurn, openBystander, repeat, timed } from '../measure.js';
import { printChecks, printFigures, ratio } from '../report.js';
import { startServer } from '../server.js';
import { median } from '../statistics.js';
import { request } from '../systems/wire.js';
import { GM } from '../workload.js';

/** Times the undo until it is acknowledged, then redoes it for the next try. */
const undo = (index) => async (table) => {
  const action = table.campaign.casts.at(index);
  const send = (type) => table.sockets[GM].send({ id: randomUUID(), type, action, confirm: true });
  const ms = await timed(() => send('Undo'));
  await send('Redo');
  return ms;
};

function replayStep({ campaign: { id, tokens, size } }, origin) {
  const url = `${origin}/api/campaigns/${id}/replay?step=${randomInt(1, size)}`;
  return timed(async () => (await request(url, { token: tokens[GM] })).arrayBuffer());
}

const JOBS = [
  { name: 'undo the last action', run: undo(-1), warmTries: 9 },
  { name: 'undo 100 back', run: undo(-101), warmTries: 9 },
  { name: 'undo the first cast', run: undo(0), warmTries: 1 },
  { name: 'replay step', run: replayStep, warmTries: 19 },
];

const subject = (job, campaign) => `${job.name}, ${campaign.name}`;

async function measureJob(server, watching, job, campaign) {
  const table = await server.openTable(campaign);
  const run = () => job.run(table, server.origin);
  const first = await watching(run);
  const warm = await watching(() => repeat(job.warmTries, run));
  table.close();
  return {
    firstMs: first.result,
    warmMs: median(warm.result),
    firstWorstMs: first.worstMs,
    warmWorstMs: warm.worstMs,
  };
}

/** Each job has a restart of its own, so that no other job has loaded history for it. */
export async function corrections({ spellstream, long, rounds = 1 }) {
  const { campaigns, copy } = await long();
  const folder = copy();
  const results = await repeat(rounds, async (number) => {
    const round = {};
    for (const job of JOBS) {
      const server = await startServer(spellstream, folder);
      const watching = await openBystander(server);
      // Whichever goes first meets cold code, so a single round must not give that to the shortest.
      for (const campaign of inTurn(campaigns.toReversed(), number))
        round[subject(job, campaign)] = await measureJob(server, watching, job, campaign);
      await server.stop();
    }
    return round;
  });

  printFigures(
    results,
    JOBS.flatMap((job) => campaigns.map((campaign) => subject(job, campaign))),
    {
      firstMs: 'first time, ms',
      warmMs: 'warm, median ms',
      firstWorstMs: 'another table, worst ms: first time',
      warmWorstMs: 'another table, worst ms: warm',
    },
  );
  printChecks(
    results,
    JOBS.flatMap((job) => {
      const ends = [subject(job, campaigns.at(-1)), subject(job, campaigns[0])];
      return [ratio('first time', 'firstMs', ...ends), ratio('warm', 'warmMs', ...ends)];
    }),
  );
}
