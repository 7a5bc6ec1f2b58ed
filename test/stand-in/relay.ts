import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** The network between a client and the stand-in, on loopback. It keeps its port through an outage. */
export class Relay {
  refusing = false;
  private frozen = false;
  private readonly pairs = new Set<[Socket, Socket]>();
  private readonly listener = createServer({ noDelay: true }, (socket) => this.accept(socket));

  constructor(private readonly targetPort: number) {}

  get connections(): number {
    return this.pairs.size;
  }

  async listen(): Promise<number> {
    await once(this.listener.listen(0, '127.0.0.1'), 'listening');
    return (this.listener.address() as AddressInfo).port;
  }

  drop(): void {
    for (const pair of this.pairs) pair.forEach((socket) => socket.destroy());
  }

  freeze(frozen: boolean): void {
    if (frozen === this.frozen) return;
    this.frozen = frozen;
    for (const [near, far] of this.pairs) {
      if (frozen) [near, far].forEach((socket) => socket.unpipe());
      else near.pipe(far).pipe(near);
    }
  }

  async close(): Promise<void> {
    this.drop();
    await new Promise((closed) => this.listener.close(closed));
  }

  private accept(near: Socket): void {
    if (this.refusing) return void near.resetAndDestroy();
    const far = connect({ port: this.targetPort, host: '127.0.0.1', noDelay: true });
    const pair: [Socket, Socket] = [near, far];
    this.pairs.add(pair);
    const end = () => {
      this.pairs.delete(pair);
      pair.forEach((socket) => socket.destroy());
    };
    for (const socket of pair) socket.on('error', end).on('close', end);
    if (!this.frozen) near.pipe(far).pipe(near);
  }
}
