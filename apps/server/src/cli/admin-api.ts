import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { networkInterfaces } from 'node:os';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { FolderInUseError } from '@spellstream/event-store';
import type { Refused } from '@spellstream/protocol';
import { randomToken } from '../campaigns/secrets.js';
import { originsFor } from '../links/lan-addresses.js';
import { startServer, type RunningServer } from '../server.js';
import { CliError } from './cli-error.js';
import { readContact, type Contact } from './data-files.js';
import type { Options } from './options.js';

/** A GET, or with a body a POST, of a route under /api. It gives only a successful response. */
export type AdminApi = (path: string, body?: Readable) => Promise<IncomingMessage>;

/** Uses a private server on loopback; or, when another holds the data folder, that one. */
export async function withAdminApi(options: Options, work: (api: AdminApi) => Promise<void>): Promise<void> {
  const key = randomToken();
  // Links must name the server that will be started later, not this one.
  const [publicUrl] = originsFor(options, networkInterfaces());
  let own: RunningServer;
  try {
    own = await startServer({
      ...options,
      ...{ port: 0, bind: '127.0.0.1', publicUrl, adminKeys: [key], logLevel: 'error' },
    });
  } catch (error) {
    const contact = error instanceof FolderInUseError && readContact(options.dataDir);
    if (!contact) throw error;
    return work(apiAt(contact));
  }
  await work(apiAt({ origin: own.localOrigin, key })).finally(() => own.stop());
}

// Not `fetch`, which reads a whole file ahead of the network, and gives up on a long import's answer.
const apiAt =
  ({ origin, key }: Contact): AdminApi =>
  async (path, body) => {
    const headers = { authorization: `Bearer ${key}` };
    const call = request(`${origin}/api${path}`, { method: body ? 'POST' : 'GET', headers });
    if (body) body.on('error', (error) => call.destroy(error)).pipe(call);
    else call.end();
    const [response] = (await once(call, 'response').catch((error: Error) => {
      throw new CliError(`The request to the server at ${origin} failed: ${error.message}`);
    })) as [IncomingMessage];
    if (response.statusCode! < 300) return response;
    const { error } = (await json(response)) as Refused;
    body?.unpipe().destroy();
    call.on('error', () => undefined).destroy();
    throw new CliError(error.message);
  };
