// Colyseus, which stores nothing, sending a patch after each cast instead of waiting for its timer.
import { createServer } from 'node:http';
import { Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { HOST, applyCast, newTableState } from '../workload.js';
import { announce } from './announce.js';

const Caster = schema(
  { name: t.string(), magic: t.number(), skill: t.number(), fatigue: t.number(), notes: t.string() },
  'Caster',
);
const TableState = schema({ casters: t.array(Caster), log: t.array('string') }, 'TableState');

class TableRoom extends Room {
  onCreate() {
    this.state = new TableState();
    for (const caster of newTableState().casters) this.state.casters.push(new Caster(caster));
    this.onMessage('cast', (_client, cast) => {
      applyCast(this.state, cast);
      this.broadcastPatch();
    });
  }
}

const http = createServer();
const transport = new WebSocketTransport({ server: http });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('table', TableRoom).filterBy(['campaign']);
await server.listen(0, HOST);
announce(http);
