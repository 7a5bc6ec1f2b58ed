// boardgame.io with its default store, which is memory. Undo is off, which saves it a copy of each state.
import { ActivePlayers } from 'boardgame.io/dist/cjs/core.js';
import { Server } from 'boardgame.io/dist/cjs/server.js';
import { HOST, applyCast, newTableState } from '../workload.js';
import { announce } from './announce.js';

const game = {
  name: 'table',
  disableUndo: true,
  setup: newTableState,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { cast: ({ G }, cast) => applyCast(G, cast) },
};

// `port` goes straight to `listen`, which is the only way to name a host.
const { appServer } = await Server({ games: [game], origins: [] }).run({ port: { host: HOST, port: 0 } });
announce(appServer);
