import { relative, sep } from 'node:path';
import Sequencer from '@jest/test-sequencer';

const SLOWEST_FIRST = [/^test\/faults\//, /together\.spec\.ts$/, /^test\/browser\//, /^test\//];

function rankOf({ path, context }) {
  const file = relative(context.config.rootDir, path).replaceAll(sep, '/');
  const rank = SLOWEST_FIRST.findIndex((pattern) => pattern.test(file));
  return rank < 0 ? SLOWEST_FIRST.length : rank;
}

/** On a first run Jest goes by a file's size, so a short file that plays a long evening would end the run alone. */
export default class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
