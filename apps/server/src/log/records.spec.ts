import { expect, it } from '@jest/globals';
import { MAX_APPEND_BYTES, eventBytes } from '@spellstream/event-store';
import { ActionIndex, isLive } from '@spellstream/timeline';
import fc from 'fast-check';
import { asSent, opening, runs } from '../../../../libs/rules/src/testing/random-play.js';
import { Campaign, movesAndCorrections } from '../../../../libs/timeline/src/testing/campaign.js';
import { inBatches } from './batches.js';
import { RecordDecoder } from './decode.js';
import { abandonment, toEvents } from './encode.js';

function encoded(records: readonly any[]): any[] {
  const actions = new ActionIndex();
  return records.flatMap((record) => {
    const events = [...toEvents([record], actions, 'gm')];
    if (record.kind === 'action') actions.append(record);
    else actions.correct(record);
    return events;
  });
}

function decoded(events: readonly any[]) {
  const decoder = new RecordDecoder();
  return events.flatMap(
    (event, revision) => decoder.take({ ...event, data: JSON.parse(event.data), revision }) ?? [],
  );
}

it('reads back any play as it was written, and leaves standing just the events of the live actions', () => {
  let superseded = 0;
  fc.assert(
    fc.property(movesAndCorrections(true), (moves) => {
      const campaign = new Campaign().play([...opening, ...moves]);
      const events = encoded(campaign.log);
      expect(decoded(events)).toEqual(asSent(campaign.log));

      const standing: Record<string, object[]> = {};
      for (const { type, ...event } of events) {
        const [data, metadata] = [JSON.parse(event.data), JSON.parse(event.metadata)];
        if (type === 'ActionSuperseded' && ++superseded) delete standing[data.action];
        else if ('seen' in data) (standing[metadata.$correlationId] ??= []).push(data);
      }
      const live = campaign.actions.filter((action) => isLive(action) && action.outcome.events.length > 0);
      expect(standing).toEqual(
        asSent(Object.fromEntries(live.map(({ command, outcome }) => [command.id, outcome.events]))),
      );
    }),
    runs(60),
  );
  expect(superseded).toBeGreaterThan(60);
});

const noted = (id: string, text: string) => ({
  ...{ kind: 'action', command: { id, type: 'Rule', note: text }, seat: 'gm', at: 1, dice: [] },
  events: [{ type: 'Noted', note: 'long', text, seen: 'open' }],
});

it('stores an event that is larger than an append in parts, and forgets them if it is abandoned', () => {
  const [large, small] = [noted('large', '語"😀'.repeat(150_000)), noted('small', 'Short')];
  const batches = [...inBatches(encoded([large]))];
  const sizes = batches.map((batch) => batch.reduce((bytes, event) => bytes + eventBytes(event), 0));
  expect(Math.max(...sizes)).toBeLessThan(MAX_APPEND_BYTES);
  expect(decoded(batches.flat())).toEqual([large]);

  const next = encoded([small]);
  for (let stored = 1; stored < batches.length; stored++)
    expect(decoded([...batches.slice(0, stored).flat(), abandonment(next[0]), ...next])).toEqual([small]);
});
