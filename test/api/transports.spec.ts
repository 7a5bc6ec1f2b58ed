import { expect, test } from '@jest/globals';
import { cast, newTable, startServer, until, withId } from '../support/index.js';
import { openSocket } from '../support/socket.js';

const LONG_ROW = [{ min: 1, max: 6, text: '火🔥'.repeat(600) }];

test('a WebSocket, long polling and an upgraded connection are sent the same, in the same order', async () => {
  const server = await startServer();
  const { id, gm, player } = await newTable(server);
  const ways = [['websocket'], ['polling'], ['polling', 'websocket']];
  const phones = await Promise.all(
    ways.map((transports) => openSocket(server.url, { campaign: id, token: player.token }, transports)),
  );
  await until('the upgrade', () => phones[2]!.socket.io.engine.transport.name === 'websocket');

  await gm.play({ type: 'SaveTable', table: 'long', name: 'Long', die: 'd6', rows: LONG_ROW });
  for (const phone of phones) {
    const command = withId(cast('hawk'));
    await phone.send(command);
    expect(phone.view.log.at(-1).id).toBe(command.id);
  }
  // Short and long frames give their lengths in different ways, and the redo makes the longest kind.
  await gm.play({ type: 'AdvanceTime', seconds: 6, id: 'before' });
  for (let n = 0; n < 25; n++) await gm.play({ type: 'RollTable', table: 'long' });
  await gm.play({ type: 'UpdateCaster', caster: 'hawk', name: 'Kite' });
  await gm.play({ type: 'Undo', after: 'before', confirm: true });
  await gm.play({ type: 'Redo', confirm: true });

  await Promise.all(phones.map((phone) => phone.flush()));
  const [direct, ...others] = phones;
  expect(direct!.view).toEqual(await player.view());
  expect(Buffer.byteLength(JSON.stringify(direct!.latest('patch')))).toBeGreaterThan(65_536);
  for (const other of others) expect(other.frames).toEqual(direct!.frames);

  // A poll that fails makes another request, which must not outlive the test.
  await server.stop();
  await until('the sockets to close', () => phones.every(({ socket }) => socket.disconnected));
});
