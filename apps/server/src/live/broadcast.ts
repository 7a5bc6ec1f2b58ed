// Socket.IO's own broadcast takes each socket through rooms, packet queues and drain events, which cost
// more than deciding the cast. Where none of that has work to do, this writes the same bytes itself.
import type { Socket as Connection } from 'node:net';
import type { ServerEvents } from '@spellstream/protocol';
import * as ws from 'ws';
import { Rush } from './rush.js';
import type { TableSocket } from './sockets.js';

/** `ws` exports it without types. Socket.IO frames its broadcasts with it too. */
const { Sender } = ws as unknown as { Sender: { frame(data: Buffer, options: object): Buffer[] } };
const WHOLE_TEXT = { fin: true, opcode: 1, mask: false };
/** The first character of a packet gives its type, in each of the two protocols. */
const ENGINE_MESSAGE = '4';
const SOCKET_EVENT = '2';

const outgoing = new Rush((run) => process.nextTick(run));

/** Sends one event to many sockets, encoded once, within this tick and after all that they were sent before. */
export function broadcast<Name extends keyof ServerEvents>(
  sockets: readonly TableSocket[],
  ...event: [Name, ...Parameters<ServerEvents[Name]>]
): void {
  const packet = SOCKET_EVENT + JSON.stringify(event);
  const frame = Buffer.concat(Sender.frame(Buffer.from(ENGINE_MESSAGE + packet), WHOLE_TEXT));
  outgoing.add((inRush) => {
    for (const socket of sockets) {
      if (!socket.connected) continue;
      const connection = clearLineTo(socket);
      if (connection && inRush && socket.data.unanswered > 0) holdForAnswer(connection);
      if (connection) connection.write(frame);
      else socket.conn.write(packet);
    }
  });
}

/** For a packet that goes through Socket.IO, and must not overtake a broadcast. */
export const afterBroadcasts = (send: () => void): void => outgoing.add(send);

/** None for a socket that began with long polling, or that has a backlog: Engine.IO queues for those. */
function clearLineTo({ conn }: TableSocket): Connection | undefined {
  const { transport, request } = conn;
  const idle = conn.readyState === 'open' && transport.writable;
  if (!idle || transport.name !== 'websocket' || conn.upgraded) return undefined;
  const connection = request.socket;
  return connection.writable && connection.writableLength === 0 ? connection : undefined;
}

/** A command's answer follows its patch within this tick. One write for both is a little later, but cheaper. */
function holdForAnswer(connection: Connection): void {
  connection.cork();
  process.nextTick(() => connection.uncork());
}
