import { inTurn, playFlatOut, repeat, timed } from '../measure.js';
import { atMost, printChecks, printFigures, ratio } from '../report.js';
import { startServer } from '../server.js';
import { median, percentile } from '../statistics.js';
import { SEATS } from '../workload.js';

const NEW = 'a new campaign';

async function lateJoin(table, time) {
  let socket;
  const ms = await timed(async () => (socket = await table.join(time % SEATS)));
  socket.close();
  return ms;
}

/** The tables take turns sample by sample. Gives each one's samples. */
async function sample(tables, times, take) {
  const samples = new Map(tables.map((table) => [table, []]));
  await repeat(times, async (time) => {
    for (const table of inTurn(tables, time)) samples.get(table).push(await take(table, time));
  });
  return [...samples.values()];
}

/** Counts casts rather than seconds, so that the new campaign stays new. */
export async function history({ spellstream, long, plan, rounds = plan.rounds }) {
  const { campaigns, copy } = await long();
  const [, middling, longest] = campaigns;
  const names = [NEW, middling.name, longest.name];
  const server = await startServer(spellstream, copy());
  const old = [await server.openTable(middling), await server.openTable(longest)];
  await playFlatOut(server, [await server.openTable()], plan.warmUpMs);

  const results = await repeat(rounds, async () => {
    const tables = [await server.openTable(), ...old];
    const casts = await sample(tables, plan.casts, (table) => table.cast());
    const joins = await sample(tables, plan.joins, lateJoin);
    const figuresOf = (i) => ({
      castMs: median(casts[i]),
      p99Ms: percentile(casts[i], 99),
      joinMs: median(joins[i]),
    });
    return Object.fromEntries(names.map((name, i) => [name, figuresOf(i)]));
  });
  await server.stop();

  printFigures(results, names, {
    castMs: 'cast, median ms',
    p99Ms: 'cast, p99 ms',
    joinMs: 'late join, median ms',
  });
  printChecks(results, [
    ratio('cast', 'castMs', middling.name, NEW, { must: atMost(1.25) }),
    ratio('late join', 'joinMs', middling.name, NEW, { must: atMost(1.25) }),
    ratio('cast', 'castMs', longest.name, NEW, { aim: atMost(1.25) }),
    ratio('late join', 'joinMs', longest.name, NEW, { aim: atMost(1.25) }),
  ]);
}
