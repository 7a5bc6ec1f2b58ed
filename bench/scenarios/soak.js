import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { openTables, repeat } from '../measure.js';
import { figure, printHeader, printRow } from '../report.js';
import { startServer } from '../server.js';
import { median, percentile } from '../statistics.js';
import { ADMIN_KEY } from '../systems/spellstream.js';
import { request } from '../systems/wire.js';
import { SEATS } from '../workload.js';

/** For each table, on average. */
const CASTS_A_MINUTE = 60;
const CASTS_PER_RECONNECT = 10;

async function heapMb({ origin }) {
  const metrics = await (await request(`${origin}/api/metrics`, { token: ADMIN_KEY })).text();
  return Number(/^nodejs_heap_size_used_bytes (.+)$/m.exec(metrics)[1]) / 2 ** 20;
}

async function playAMinute(tables, minuteMs) {
  const end = performance.now() + minuteMs;
  const latencies = [];
  let reconnects = 0;
  const play = async (table) => {
    while (performance.now() < end) {
      await sleep((2 * Math.random() * minuteMs) / CASTS_A_MINUTE);
      latencies.push(await table.cast());
      if (randomInt(CASTS_PER_RECONNECT) > 0) continue;
      await table.connect(randomInt(SEATS));
      reconnects++;
    }
  };
  await Promise.all(tables.map(play));
  return { latencies, reconnects };
}

export async function soak({ spellstream, plan }) {
  const server = await startServer(spellstream);
  const tables = await openTables(server, plan.hundred);
  console.log(`\n${tables.length} tables.`);
  printHeader(['minute', 'casts', 'reconnects', 'median ms', 'p99 ms', 'RSS MB', 'heap MB']);
  const minutes = await repeat(plan.soakMinutes, async (minute) => {
    const { latencies, reconnects } = await playAMinute(tables, plan.minuteMs);
    const memory = { RSS: (await server.usage()).rssMb, heap: await heapMb(server) };
    const figures = [median(latencies), percentile(latencies, 99), memory.RSS, memory.heap].map(figure);
    printRow([minute + 1, latencies.length, reconnects, ...figures]);
    return memory;
  });
  await server.stop();

  // Medians of three, since one reading may fall just before or after a collection.
  printHeader(['', 'the three minutes before, median MB', 'the last three minutes, median MB', 'ratio']);
  for (const kind of ['RSS', 'heap']) {
    const [before, after] = [minutes.slice(-6, -3), minutes.slice(-3)].map((some) =>
      median(some.map((memory) => memory[kind])),
    );
    printRow([kind, ...[before, after, after / before].map(figure)]);
  }
}
