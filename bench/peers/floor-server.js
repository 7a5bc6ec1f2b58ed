// The least that a durable server can do: one synced commit, one broadcast and one acknowledgement.
// Socket.IO and SQLite come from the product's install, so both run the same versions.
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { HOST, applyCast, newTableState } from '../workload.js';
import { announce } from './announce.js';

const fromProduct = createRequire(new URL('../../package.json', import.meta.url));
const { DatabaseSync } = fromProduct('@photostructure/sqlite');
const { Server } = fromProduct('socket.io');

const database = new DatabaseSync(join(process.argv[2], 'floor.db'));
database.exec(`
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE log (position INTEGER PRIMARY KEY, stream TEXT, revision INTEGER, body TEXT, UNIQUE (stream, revision));
`);
const commit = database.prepare('INSERT INTO log (stream, revision, body) VALUES (?, ?, ?)');
// This also keeps the database from being collected, which its statement does not, and would not survive.
process.on('exit', () => database.close());

const tables = new Map();
const http = createServer();
const io = new Server(http);

io.on('connection', (socket) => {
  const { campaign } = socket.handshake.auth;
  const table = tables.get(campaign) ?? { revision: 0, state: newTableState() };
  tables.set(campaign, table);
  socket.join(campaign);
  socket.emit('view', table.state);
  socket.on('command', (cast, acknowledge) => {
    commit.run(campaign, table.revision++, JSON.stringify(cast));
    applyCast(table.state, cast);
    io.to(campaign).emit('patch', cast);
    acknowledge({ events: [] });
  });
});

http.listen(0, HOST, () => announce(http));
