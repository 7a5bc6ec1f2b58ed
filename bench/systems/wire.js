// Bare clients, which decode only the answer to a command. A full client costs about as much as the
// server that it is timing, and more for some systems than for others.
import { WebSocket } from '../peers/libraries.js';

export async function request(url, { token, body } = {}) {
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

export const post = async (url, body, token) => (await request(url, { body, token })).json();

/** Any close that was not asked for ends the run. */
export function openWebSocket(url, onFrame) {
  const socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
  socket.on('message', onFrame).on('close', (code) => {
    // If the server has died, its own last words should come first.
    setTimeout(() => {
      throw new Error(`${url} closed a socket (${code}).`);
    }, 1000);
  });
  return { send: (frame) => socket.send(frame), close: () => socket.removeAllListeners('close').close() };
}

// The first character of a frame is Engine.IO's packet type, and the second is Socket.IO's.
const [OPEN, PING] = Buffer.from('02');
const [CONNECTED, EVENT, ANSWER] = Buffer.from('023');

/** Resolves at the first event named `ready`, and gives `onEvent` the bytes of each later one. */
export function joinSocketIo(origin, { namespace, auth = {}, greeting, ready }, onEvent) {
  const prefix = namespace ? `${namespace},` : '';
  const waiting = new Map();
  let asked = 0;
  let joined = false;
  return new Promise((resolve) => {
    const socket = openWebSocket(`${origin}/socket.io/?EIO=4&transport=websocket`, (frame) => {
      if (frame[0] === OPEN) socket.send(`40${prefix}${JSON.stringify(auth)}`);
      else if (frame[0] === PING) socket.send('3');
      else if (frame[1] === EVENT) heard(frame);
      else if (frame[1] === ANSWER) answered(frame.toString('utf8', 2 + prefix.length));
      else if (frame[1] !== CONNECTED) throw new Error(`${origin} turned a socket away: ${frame}`);
      else if (greeting) emit(...greeting);
    });

    function emit(...event) {
      socket.send(`42${prefix}${JSON.stringify(event)}`);
    }

    function ask(...event) {
      socket.send(`42${prefix}${++asked}${JSON.stringify(event)}`);
      return new Promise((answer) => waiting.set(asked, answer));
    }

    function heard(frame) {
      if (joined) return onEvent(frame);
      joined = frame.includes(`42${prefix}["${ready}"`);
      if (joined) resolve({ emit, ask, close: socket.close });
    }

    function answered(text) {
      const number = parseInt(text);
      waiting.get(number)(JSON.parse(text.slice(text.indexOf('[')))[0]);
      waiting.delete(number);
    }
  });
}
