import { applyPatch } from 'rfc6902';
import { io } from 'socket.io-client';
import { atTheEnd } from './cleanup.js';

export type TestSocket = Awaited<ReturnType<typeof openSocket>>;

/** A bare Socket.IO client that keeps all that it is sent. Resolves at the first view; rejects with a refusal's body. */
export async function openSocket(url: string, auth: object, transports = ['websocket']) {
  const socket = io(url, { auth, transports, forceNew: true, reconnection: false });
  atTheEnd(() => socket.close());
  const seat = {
    socket,
    view: undefined as any,
    frames: [] as [event: string, payload: any][],
    latest: (event: string) => seat.frames.findLast(([name]) => name === event)?.[1],
    send: (command: unknown): Promise<any> => socket.emitWithAck('command', command),
    /** Resolves once all that the server had sent before has arrived. */
    flush: async (): Promise<void> => void (await seat.send(null)),
  };
  socket.onAny((event, payload) => {
    seat.frames.push([event, JSON.parse(JSON.stringify(payload))]);
    if (event === 'view') seat.view = payload;
    if (event === 'patch' && applyPatch(seat.view, payload).some(Boolean))
      throw new Error('A patch did not apply.');
  });
  await new Promise((resolve, reject) => {
    socket.once('view', resolve).once('connect_error', (error: any) => reject(error.data ?? error));
  });
  return seat;
}
