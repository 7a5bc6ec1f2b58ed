import { removeFolder } from '../folders.js';
import { inTurn, openBystander, repeat } from '../measure.js';
import { atMost, printChecks, printFigures, ratio } from '../report.js';
import { startServer } from '../server.js';
import { castBy } from '../workload.js';

/** About the longest wait that still feels immediate. */
const STALL_MS = 100;

/** In this order: a copy of the long campaigns is as a kill left it, and each opening ends gracefully. */
const STOPS = ['SIGKILL', 'a graceful stop'];

const subject = (campaign, stop) => `${campaign.name} after ${stop}`;

async function openOnce(system, folder, campaign) {
  const server = await startServer(system, folder);
  const watching = await openBystander(server);
  const { result, worstMs } = await watching(async () => {
    const started = performance.now();
    const player = await system.join(server.origin, campaign, 0, () => {});
    const viewMs = performance.now() - started;
    await player.send(castBy(0));
    const castMs = performance.now() - started;
    player.close();
    return { viewMs, castMs };
  });
  const { rssMb } = await server.usage();
  await server.stop();
  return { ...result, worstMs, rssMb, startMs: server.startMs };
}

export async function open({ spellstream, long, plan, rounds = plan.rounds }) {
  const { campaigns, copy } = await long();
  const [, middling, longest] = campaigns;
  const results = await repeat(rounds, async (number) => {
    const round = {};
    for (const campaign of inTurn([middling, longest], number)) {
      const folder = copy();
      for (const stop of STOPS)
        round[subject(campaign, stop)] = await openOnce(spellstream, folder, campaign);
      removeFolder(folder);
    }
    return round;
  });

  const pairs = STOPS.map((stop) => [subject(middling, stop), subject(longest, stop)]);
  printFigures(results, pairs.flat(), {
    startMs: 'server start ms',
    viewMs: 'first view ms',
    castMs: 'first acknowledged cast ms',
    worstMs: 'another table, worst ms',
    rssMb: 'RSS MB',
  });
  const targets = { must: atMost(12), aim: atMost(2) };
  printChecks(
    results,
    pairs.flatMap(([shorter, longer]) => [
      ratio('first view', 'viewMs', longer, shorter, targets),
      ratio('first cast', 'castMs', longer, shorter, targets),
      {
        label: `another table, worst ms: ${longer}`,
        of: (round) => round[longer].worstMs,
        must: atMost(STALL_MS),
      },
    ]),
  );
}
