import { setImmediate as nextTurn } from 'node:timers/promises';
import { EventStoreDBClient, type Credentials } from '@eventstore/db-client';
import { reasonOf } from '../log.js';
import { StoreSetupError } from '../port.js';

export interface Address {
  /** Holds no credentials: the client prints it in its warnings and quotes it in its errors. */
  readonly url: string;
  readonly credentials?: Credentials;
}

export function parseAddress(connectionString: string): Address {
  try {
    const {
      scheme = '',
      user,
      rest,
    } = /^(?<scheme>[\w+]+:\/\/)?(?:(?<user>.*)@)?(?<rest>.*)$/s.exec(connectionString.trim())!.groups!;
    const url = scheme + rest;
    EventStoreDBClient.connectionString(url);
    if (user === undefined) return { url };
    const [username = '', ...password] = user.split(':').map(decodeURIComponent);
    return { url, credentials: { username, password: password.join(':') } };
  } catch (error) {
    throw new StoreSetupError(
      `The EventStoreDB URL should look like esdb://host:2113?tls=false. ${reasonOf(error)}`,
    );
  }
}

/** A client with two of its habits, each of which can bring the process down, switched off. */
export function createClient({ url }: Address): { client: EventStoreDBClient; destroy: () => Promise<void> } {
  const client = EventStoreDBClient.connectionString(url);
  // This picks Append over BatchAppend. The batch path has no timer, trusts our clock, and throws out of
  // reach when a connection fails with writes queued or while another client has appends under way.
  client['supports'] = () => Promise.resolve(false);
  // Its own reconnecting leaves a rejection unhandled when discovery fails. We replace the client instead.
  client['handleError'] = () => Promise.resolve();

  const channel = client['getChannel']().catch(() => undefined);
  const destroy = async () => {
    const opened = await channel;
    // Calls on their way must reach the channel first: on a closed one, an append throws out of reach.
    await nextTurn();
    // `dispose` alone would leave the channel open, and the next client would inherit its stuck connection.
    opened?.close();
    await client.dispose();
  };
  return { client, destroy };
}
