import { expect, test } from '@jest/globals';
import { newTable, ok, seatAt, startServer, until } from '../support/index.js';

test('a server that hears of a revocation late tells none of the link’s sockets what came after it', async () => {
  const one = await startServer({ store: 'eventstoredb' });
  const standIn = one.standIn!;
  const other = await startServer({ store: standIn });
  const { id, gm, screen } = await newTable(one);
  const tokens = [gm.token, gm.token, screen.token];
  const sockets = await Promise.all(tokens.map((token) => seatAt(other, id, token).connect()));
  await Promise.all(sockets.map((socket) => socket.flush()));

  standIn.faults.holdNotices();
  const { token } = await ok(one.admin.post(`/campaigns/${id}/seats/gm/link`));
  const newGm = seatAt(one, id, token);
  await ok(newGm.post('/seats/screen/link'));
  const { joinLink } = await ok(newGm.put('/joining', { open: true }));
  standIn.faults.releaseNotices();

  await until('the sockets to close', () => sockets.every(({ socket }) => socket.disconnected));
  const secret = new URL(joinLink).hash;
  expect(sockets.map(({ frames }) => JSON.stringify(frames).includes(secret))).toEqual([false, false, false]);
});
