// How to start and join the floor and the peers. Each has the shape of `spellstream`.
import { randomUUID } from 'node:crypto';
import { pack } from '../peers/libraries.js';
import { CASTERS } from '../workload.js';
import { joinSocketIo, openWebSocket, post } from './wire.js';

const peer = {
  args: (folder) => [folder],
  env: { NODE_ENV: 'production', DO_NOT_TRACK: '1' },
  found: () => ({ id: randomUUID() }),
};

export const floor = {
  ...peer,
  name: 'floor',
  script: 'peers/floor-server.js',

  async join(origin, { id }, _seat, onUpdate) {
    const { ask, close } = await joinSocketIo(origin, { auth: { campaign: id }, ready: 'view' }, onUpdate);
    return { send: (cast) => ask('command', cast), close };
  },
};

export const boardgameIo = {
  ...peer,
  name: 'boardgame.io',
  script: 'peers/boardgame-io-server.js',
  found: () => ({ id: randomUUID(), moves: 0 }),

  async join(origin, match, seat, onUpdate) {
    // The GM and the screen are spectators.
    const playerID = seat < CASTERS.length ? String(seat) : null;
    const greeting = ['sync', match.id, playerID, null, CASTERS.length];
    const { emit, close } = await joinSocketIo(
      origin,
      { namespace: '/table', greeting, ready: 'sync' },
      onUpdate,
    );
    const move = (cast) => ({ type: 'MAKE_MOVE', payload: { type: 'cast', args: [cast], playerID } });
    return { send: (cast) => emit('update', move(cast), match.moves++, match.id, playerID), close };
  },
};

/** The first byte of each of Colyseus's frames. */
const CODE = { join: 10, data: 13, state: 14, patch: 15 };
const CAST_HEADER = Buffer.concat([Buffer.of(CODE.data), pack('cast')]);

export const colyseus = {
  ...peer,
  name: 'colyseus',
  script: 'peers/colyseus-server.js',
  leastNode: 22,

  async join(origin, { id }, _seat, onUpdate) {
    const room = await post(`${origin}/matchmake/joinOrCreate/table`, { campaign: id });
    const url = `${origin}/${room.processId}/${room.roomId}?sessionId=${room.sessionId}`;
    return new Promise((resolve) => {
      const socket = openWebSocket(url, (frame) => {
        if (frame[0] === CODE.patch) onUpdate(frame);
        else if (frame[0] === CODE.join) socket.send(Buffer.of(CODE.join));
        else if (frame[0] === CODE.state) resolve({ send, close: socket.close });
      });
      const send = (cast) => socket.send(Buffer.concat([CAST_HEADER, pack(cast)]));
    });
  },
};
