// The built embedded store in a process of its own, which a test can kill, starve of disk or demote.
import { randomUUID } from 'node:crypto';
import { openStore } from '../../dist/libs/event-store/src/index.js';

const log = { info() {}, warn() {}, error() {} };
let store;
let available;

const action = (revision, bytes = 200) =>
  [0, 1, 2].map((part) => ({
    id: randomUUID(),
    type: 'Step',
    data: JSON.stringify({ n: revision + part, pad: 'x'.repeat(bytes) }),
    metadata: null,
  }));

const requests = {
  async open(dataDir) {
    store = await openStore({ dataDir, log });
    store.available$.subscribe((now) => (available = now));
  },
  /** Root may write anywhere, whatever a file's mode says. */
  leaveRoot: () => process.getuid() === 0 && process.setuid(65534),
  available: () => available,
  append: (stream, length, bytes) => store.append(stream, length, action(length, bytes)),
  async length(stream) {
    let length = 0;
    for await (const page of store.read(stream, 0)) length += page.length;
    return length;
  },
  saveSnapshot: (stream) => store.saveSnapshot(stream, 'x'.repeat(100_000)),
  /** Reports each acknowledged append, until it is killed. */
  async flood(stream) {
    for (let length = await requests.length(stream), left = 100_000; left > 0; length += 3, left--) {
      await requests.append(stream, length);
      if (left % 20 === 0) await store.saveSnapshot(stream, 'x'.repeat((left * 7919) % 200_000));
      process.send({ stream, acknowledged: length + 3 });
    }
  },
  close: () => store.close(),
};

process.on('message', async ({ id, name, args }) => {
  try {
    process.send({ id, value: await requests[name](...args) });
  } catch (error) {
    process.send({ id, value: { error: error.constructor.name, message: error.message, fate: error.fate } });
  }
});
