import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { Server } from 'socket.io';
import { io, type Socket } from 'socket.io-client';
import { runs } from '../../../../libs/rules/src/testing/random-play.js';
import { afterBroadcasts, broadcast } from './broadcast.js';

let server: Server;
let client: Socket;
let socket: any;

beforeEach(async () => {
  const http = createServer();
  server = new Server(http);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  client = io(`http://127.0.0.1:${(http.address() as AddressInfo).port}`, { transports: ['websocket'] });
  [[socket]] = await Promise.all([once(server as any, 'connection'), once(client as any, 'connect')]);
});

afterEach(async () => {
  client.close();
  await server.close();
});

const patch = (value: unknown) => [{ op: 'add' as const, path: '/clock', value }];
const emitInTurn = (sent: unknown) => afterBroadcasts(() => socket.emit('patch', sent));

it('keeps its place among Socket.IO’s own packets, however the connection stalls', async () => {
  const connection = socket.request.socket;
  const queued = jest.spyOn(socket.conn, 'write');
  const steps = fc.constantFrom('broadcast', 'broadcast', 'emit', 'stall', 'flow', 'turn', 'ask');
  let [emitted, sent] = [0, 0];
  const play = async (plan: string[]) => {
    const [expected, heard]: number[][] = [[], []];
    client.off('patch').on('patch', ([{ value }]) => heard!.push(value));
    for (const step of plan) {
      if (step === 'broadcast') broadcast([socket], 'patch', patch(++sent));
      if (step === 'emit') emitInTurn(patch(-++emitted));
      if (step === 'broadcast' || step === 'emit') expected!.push(step === 'emit' ? -emitted : sent);
      if (step === 'stall') connection.cork();
      if (step === 'flow') connection.uncork();
      if (step === 'ask') socket.data.unanswered = socket.data.unanswered ? 0 : 1;
      if (step === 'turn') await nextTurn();
    }
    await nextTurn();
    while (connection.writableCorked) connection.uncork();
    client.once('done', (answer) => answer());
    await socket.emitWithAck('done');
    expect(heard).toEqual(expected);
  };
  await fc.assert(fc.asyncProperty(fc.array(steps, { maxLength: 20 }), play), runs(200));
  const throughTheQueue = queued.mock.calls.filter(([packet]) => /"value":\d/.test(`${packet}`)).length;
  expect([throughTheQueue > 20, sent - throughTheQueue > 20]).toEqual([true, true]);
});

it('sends nothing to a socket that has left by its turn, though its connection stays', async () => {
  const connection = socket.request.socket;
  broadcast([], 'patch', patch(1));
  broadcast([socket], 'patch', patch(2));
  socket.disconnect();
  const write = jest.spyOn(connection, 'write');
  await nextTurn();
  expect(write.mock.calls.join()).not.toContain('patch');
});

it('makes one write of a patch and the answer that follows it, when other tables are being served too', async () => {
  const connection = socket.request.socket;
  const writes = [jest.spyOn(connection, '_write'), jest.spyOn(connection, '_writev')];
  socket.data.unanswered = 1;
  socket.on('command', (answer: (text: string) => void) => {
    broadcast([], 'patch', patch(0));
    broadcast([socket], 'patch', patch(1));
    afterBroadcasts(() => answer('done'));
  });
  const [answer] = await Promise.all([client.emitWithAck('command'), once(client as any, 'patch')]);
  expect(answer).toBe('done');
  expect(writes.flatMap(({ mock }) => mock.calls as unknown[])).toHaveLength(1);
});
