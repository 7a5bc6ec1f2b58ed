// What one seat sends over and over. Each gives whether the server served it.
import { randomInt, randomUUID } from 'node:crypto';
import { io } from 'socket.io-client';
import { CASTERS, GM, castBy } from './workload.js';

const PLAYER = 0;
const SCREEN = GM + 1;

const route = (seat, path, body) => async (origin, campaign) => {
  const response = await fetch(`${origin}/api/campaigns/${campaign.id}/${path(campaign)}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${campaign.tokens[seat]}` },
    body: body?.(campaign),
  });
  const answer = await response.text();
  if (!response.ok && response.status !== 429) throw new Error(`${response.status}: ${answer}`);
  return response.ok;
};

const joinAndLeave = (origin, { id, tokens }) =>
  new Promise((resolve) => {
    const auth = { campaign: id, token: tokens[SCREEN] };
    const socket = io(origin, { auth, transports: ['websocket'], forceNew: true, reconnection: false });
    const leave = (served) => () => {
      resolve(served);
      socket.close();
    };
    socket.on('view', leave(true)).on('connect_error', leave(false)).on('disconnect', leave(false));
  });

const anyCast = ({ casts }) => casts[randomInt(casts.length)];
const cast = () => JSON.stringify(castBy(PLAYER));
let undone = 0;
const oldUndo = ({ casts }) =>
  JSON.stringify({ id: randomUUID(), type: 'Undo', action: casts[undone++ % casts.length], confirm: true });
const LONG_TABLE = [
  '| d10000 | Result |\n|---|---|',
  ...Array.from({ length: 10_000 }, (_, row) => `| ${row + 1} | ${'Something odd happens. '.repeat(4)}|`),
].join('\n');

export const FLOODS = {
  searches: route(SCREEN, () => `history?search=${randomUUID()}`),
  charts: route(SCREEN, () => `chart?caster=${CASTERS[PLAYER]}`),
  'past views': route(SCREEN, (campaign) => `view?at=${anyCast(campaign)}`),
  catalogues: route(SCREEN, () => 'catalogue'),
  connections: joinAndLeave,
  previews: route(PLAYER, () => 'previews', cast),
  casts: route(PLAYER, () => 'commands', cast),
  'old undos (GM)': route(GM, () => 'commands', oldUndo),
  'exports (GM)': route(GM, () => 'export'),
  '1 MB table files (GM)': route(
    GM,
    () => 'table-files?name=long.md',
    () => LONG_TABLE,
  ),
};
