import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from 'socket.io';

/** Just enough of the protocol to put a client through its paces. */
export async function smallServer(port = 0) {
  const http = createServer((request, response) => {
    table.requests.push(`${request.method} ${request.url} ${request.headers.authorization}`);
    response.writeHead(table.reply.status).end(table.reply.body);
  });
  const io = new Server(http);
  const table = {
    io,
    url: '',
    port,
    view: { clock: 0, casters: { hawk: { tracks: { tally: 1 } } }, effects: {}, house: {}, log: [] as any[] },
    /** Refusals for the next connections, and answers for the next commands; `null` loses one. */
    refusals: [] as string[],
    answers: [] as (string | null)[],
    attempts: 0,
    received: [] as any[],
    requests: [] as string[],
    reply: { status: 200, body: '' },
    close: () => io.close(),
  };
  io.use((_socket, next) => {
    table.attempts++;
    const code = table.refusals.shift();
    next(code ? Object.assign(new Error(code), { data: { error: { code, message: code } } }) : undefined);
  });
  io.on('connection', (socket) => {
    socket.emit('view', table.view);
    socket.on('command', (command, acknowledge) => {
      table.received.push(command);
      const code = table.answers.shift();
      if (code !== null) acknowledge(code ? { error: { code, message: code } } : { events: [] });
    });
  });
  await new Promise<void>((resolve) => http.listen(port, '127.0.0.1', resolve));
  table.port = (http.address() as AddressInfo).port;
  table.url = `http://127.0.0.1:${table.port}`;
  return table;
}
