import type { Campaign } from '../campaigns/campaign.js';
import type { Journal } from '../log/journal.js';
import { RunningChecksum } from './checksums.js';
import { EXPORT_NAME, EXPORT_VERSION } from './export-format.js';
import type { EndLine, FlagLine, HeaderLine, SeatLine } from './export-format.js';

/**
 * The text of an export, in pieces. Call it in the campaign's queue: it fixes the moment at once,
 * and then reads that much from a journal of its own while play goes on.
 */
export function writeExport(campaign: Campaign, journal: Journal): AsyncGenerator<string> {
  const { summary, secret, timeline, seating } = campaign;
  const header: HeaderLine = { format: EXPORT_NAME, version: EXPORT_VERSION, name: summary.name, secret };
  const seats = [...seating.seats.values()]
    .filter(({ role }) => role === 'player')
    .map(({ id, name, casters }): SeatLine => ({ kind: 'seat', id, name, casters }));
  const flags = [...seating.flags].map(([action, seat]): FlagLine => ({ kind: 'flag', action, seat }));
  const count = timeline.length + timeline.actions.correctionCount;

  async function* groups(): AsyncGenerator<readonly object[]> {
    yield [header];
    let left = count;
    for await (const page of journal.readOn()) {
      const records = page.filter(({ kind }) => kind !== 'fact').slice(0, left);
      yield records;
      if ((left -= records.length) === 0) break;
    }
    if (left > 0) throw new Error(`The store gave ${left} records too few.`);
    yield [...seats, ...flags, { kind: 'end' } satisfies EndLine];
  }
  return sealed(groups());
}

async function* sealed(groups: AsyncIterable<readonly object[]>): AsyncGenerator<string> {
  const checksum = new RunningChecksum();
  for await (const group of groups)
    yield group.map((line) => `${checksum.seal(JSON.stringify(line))}\n`).join('');
}
