import { copyOfFolder } from './folders.js';
import { actions } from './report.js';
import { startServer } from './server.js';
import { CASTERS, GM, castBy } from './workload.js';

const IN_FLIGHT = 32;

/** The GM casts for everyone, since one socket fills a campaign faster than eight. */
async function fill({ system, origin }, size) {
  console.error(`Filling a campaign with ${actions(size)}…`);
  const campaign = await system.found(origin);
  const gm = await system.join(origin, campaign, GM, () => {});
  const casts = [];
  const keepSending = async () => {
    // Adding the casters made the first actions.
    while (CASTERS.length + casts.length < size) {
      const cast = castBy(casts.length % CASTERS.length);
      casts.push(cast.id);
      await gm.send(cast);
    }
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, keepSending));
  gm.close();
  return { ...campaign, size, name: actions(size), casts };
}

async function fillAll(system, sizes) {
  const server = await startServer(system);
  const campaigns = [];
  for (const size of sizes) campaigns.push(await fill(server, size));
  // Killed, so that nothing which a graceful stop tidies away can flatter the start after a crash.
  await server.stop('SIGKILL');
  return { campaigns, copy: () => copyOfFolder(server.folder) };
}

/** Fills them when first asked. Each use takes a copy of their folder, so none sees another's changes. */
export function longCampaigns(system, sizes) {
  let filled;
  return () => (filled ??= fillAll(system, sizes));
}
