import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inject, type BeforeApplicationShutdown } from '@nestjs/common';
import { WebSocketGateway, type OnGatewayInit } from '@nestjs/websockets';
import type { EventStore } from '@spellstream/event-store';
import { Refusal, type CommandAnswer } from '@spellstream/protocol';
import { Doorkeeper, SEATS } from '../access/doorkeeper.js';
import type { Pass } from '../access/pass.js';
import { Throttle } from '../access/throttle.js';
import { Commands } from '../commands/commands.service.js';
import { Failures } from '../platform/failures.js';
import { SERVER_LIMITS } from '../platform/limits.js';
import { Metrics } from '../platform/metrics.js';
import { Readiness } from '../platform/readiness.js';
import { STORE } from '../platform/tokens.js';
import { afterBroadcasts } from './broadcast.js';
import { Rush } from './rush.js';
import { closeOnceWritten, drop, whenNotReading, type TableServer, type TableSocket } from './sockets.js';
import { Tables } from './tables.service.js';

/** The channel of every socket that has had its view. */
const SEATED = 'seated';

@WebSocketGateway({ serveClient: false, maxHttpBufferSize: SERVER_LIMITS.frameBytes })
export class TableGateway implements OnGatewayInit<TableServer>, BeforeApplicationShutdown {
  private io!: TableServer;
  private readonly incoming = new Rush(setImmediate);

  constructor(
    @Inject(STORE) private readonly store: EventStore,
    private readonly doorkeeper: Doorkeeper,
    private readonly throttle: Throttle,
    private readonly commands: Commands,
    private readonly tables: Tables,
    private readonly readiness: Readiness,
    private readonly failures: Failures,
    private readonly metrics: Metrics,
  ) {}

  afterInit(io: TableServer): void {
    this.io = io;
    io.use((socket, next) => {
      this.admit(socket).then(
        () => next(),
        (thrown) => {
          const data = this.failures.answer(thrown);
          next(Object.assign(new Error(data.error.message), { data }));
        },
      );
    });
    io.on('connection', (socket) => this.welcome(socket));
    this.store.available$.subscribe((available) => io.to(SEATED).emit('store', { available }));
    this.metrics.gauge('sockets', 'Connected sockets', () => io.sockets.sockets.size);
  }

  /** The campaigns' queues have drained by now, and their last answers are a turn away. */
  async beforeApplicationShutdown(): Promise<void> {
    await nextTurn();
    await closeOnceWritten(this.io);
  }

  private async admit(socket: TableSocket): Promise<void> {
    const { campaign, token } = socket.handshake.auth as Record<string, unknown>;
    if (typeof campaign !== 'string' || typeof token !== 'string')
      throw new Refusal('unauthorized', 'Connect with auth: {campaign, token}.');
    const knock = { token, address: socket.handshake.address, allowed: SEATS };
    const pass = (await this.doorkeeper.admit(campaign, knock)) as Pass;
    this.checkRoomFor(pass);
    socket.data = { pass, unanswered: 0 };
  }

  private checkRoomFor(pass: Pass): void {
    const open = this.tables.of(pass.live).room.connections(pass.holder.id);
    if (open >= SERVER_LIMITS.socketsPerSeat && !this.throttle.lifted)
      throw new Refusal('too-fast', `This link is open ${open} times already. Close one of them.`);
  }

  private welcome(socket: TableSocket): void {
    // Listened to directly: Nest's message pipeline would add its cost to every cast.
    socket.on('command', (...sent) => this.incoming.add(() => void this.answer(socket, sent)));
    whenNotReading(socket, () => {
      this.metrics.slowClients.inc();
      drop(socket);
    });
    this.seat(socket).catch((thrown) => {
      this.failures.answer(thrown);
      drop(socket);
    });
  }

  private seat(socket: TableSocket): Promise<void> {
    const { pass } = socket.data;
    return pass.read((_, seat) => {
      if (!socket.connected) return;
      // Sockets that were admitted together each found the same places free.
      this.checkRoomFor(pass);
      const { room, sidelines } = this.tables.of(pass.live);
      room.enter(socket, seat);
      socket.once('disconnect', () => {
        room.leave(socket, seat.id);
        sidelines.update();
      });
      void socket.join(SEATED);
      if (!this.readiness.storeIsUp) socket.emit('store', { available: false });
      sidelines.greet(socket, seat);
    });
  }

  private async answer({ data }: TableSocket, sent: unknown[]): Promise<void> {
    const { pass } = data;
    const acknowledge = sent.at(-1);
    let answer: CommandAnswer;
    data.unanswered++;
    try {
      await this.throttle.request(pass.live.campaign.id, pass.holder.id);
      answer = await this.commands.send(pass, sent[0]);
    } catch (thrown) {
      answer = this.failures.answer(thrown);
    }
    afterBroadcasts(() => {
      data.unanswered--;
      if (typeof acknowledge === 'function') (acknowledge as (answer: CommandAnswer) => void)(answer);
    });
  }
}
