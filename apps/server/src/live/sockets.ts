import type { ClientEvents, ServerEvents } from '@spellstream/protocol';
import type { DefaultEventsMap, Server, Socket } from 'socket.io';
import type { Pass } from '../access/pass.js';
import { SERVER_LIMITS } from '../platform/limits.js';

/** What a client sends is unknown until it has been checked. */
type Heard = Record<keyof ClientEvents, (...sent: unknown[]) => void>;

export type TableServer = Server<Heard, ServerEvents, DefaultEventsMap, { pass: Pass }>;
export type TableSocket = Socket<Heard, ServerEvents, DefaultEventsMap, { pass: Pass }>;

/** Unlike `disconnect`, this is a lost connection to the client, which comes back by itself for a new view. */
export const drop = (socket: TableSocket): void => void socket.conn.close(true);

/** Calls back once, when what waits behind an unfinished write has grown past the limit. */
export function whenNotReading({ conn }: TableSocket, tooSlow: () => void): void {
  let [bytes, packets] = [0, 0];
  const count = ({ data }: { data?: string }): void => {
    bytes += data?.length ?? 0;
    // A few large packets are only a large view on its way.
    if (++packets <= SERVER_LIMITS.unreadPackets || bytes <= SERVER_LIMITS.unreadBytes) return;
    conn.off('packetCreate', count);
    setImmediate(tooSlow);
  };
  conn.on('packetCreate', count);
  conn.on('flush', () => (bytes = packets = 0));
}
