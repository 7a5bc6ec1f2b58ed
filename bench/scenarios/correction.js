import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { openBystander, timed } from '../measure.js';
import { actions, printFigures } from '../report.js';
import { startServer } from '../server.js';
import { request } from '../systems/wire.js';
import { GM } from '../workload.js';

const SHEET = { intelligence: 14, mentalStrength: 15, knowledge: 13, arcana: { air: 3 }, limit: 100_000 };
const CAST = { type: 'CastSpell', caster: 'hawk', spell: 'Gust', input: { level: 1 } };
const COST = { atADrain: 4, elsewhere: 1 };
const IN_FLIGHT = 32;

/** Undoes and redoes a mana drain that every later cast paid for, so that each is stored anew. */
export async function correction({ spellstream, plan: { changedCasts } }) {
  const server = await startServer(spellstream);
  const campaign = await spellstream.found(server.origin);
  const gm = await spellstream.join(server.origin, campaign, GM, () => {});
  const send = (command) => gm.send({ id: randomUUID(), ...command });
  await send({ type: 'AddCaster', caster: 'hawk', name: 'Hawk', ruleset: 'mana-tally', sheet: SHEET });
  await send({ id: 'drain', type: 'AddEffect', kind: 'drain', place: 'Here' });
  const limited = pLimit(IN_FLIGHT);
  await Promise.all(Array.from({ length: changedCasts }, () => limited(send, CAST)));
  const watching = await openBystander(server);

  async function measure(type, cost) {
    const { result: ms, worstMs } = await watching(() =>
      timed(() => send({ type, action: 'drain', confirm: true })),
    );
    const url = `${server.origin}/api/campaigns/${campaign.id}/view`;
    const { tally } = (await (await request(url, { token: campaign.tokens[GM] })).json()).casters.hawk.tracks;
    if (tally !== cost * changedCasts) throw new Error(`After the ${type}, the tally is ${tally}.`);
    return { ms, worstMs, rssMb: (await server.usage()).rssMb };
  }
  const round = { undo: await measure('Undo', COST.elsewhere), redo: await measure('Redo', COST.atADrain) };
  gm.close();
  await server.stop();

  console.log(`\nEach changes ${actions(changedCasts)}.`);
  printFigures([round], ['undo', 'redo'], { ms: 'ms', worstMs: 'another table, worst ms', rssMb: 'RSS MB' });
}
