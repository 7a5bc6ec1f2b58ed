import type { TestServer } from './server.js';
import type { TestTable } from './table.js';

/** Each is two events, and a snapshot is made after 1,500. */
export const TICKS_FOR_A_SNAPSHOT = 780;

const tick = (n: number) => ({ id: `t${n}`, type: 'AdvanceTime', seconds: 1 });

/** Makes a campaign long, by a second of game time for each action. */
export async function playTicks(
  { standIn }: TestServer,
  { id, gm }: TestTable,
  count: number,
): Promise<void> {
  if (standIn) {
    // An append costs ten times as much here, so the rest are copies of the first, as if from another server.
    const stream = `campaign-${id}`;
    await gm.play(tick(0));
    const [advanced, closed] = standIn.events(stream).slice(-2);
    for (let n = 1; n < count - 1; n++) {
      standIn.plant(stream, advanced.type, advanced.data);
      standIn.plant(stream, closed.type, { ...closed.data, command: tick(n) });
    }
    await gm.play(tick(count - 1));
    return;
  }
  const desk = await gm.connect();
  await Promise.all(Array.from({ length: count }, (_, n) => desk.send(tick(n))));
  desk.socket.close();
}
