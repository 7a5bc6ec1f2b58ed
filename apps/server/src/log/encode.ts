import { randomUUID } from 'node:crypto';
import type { NewEvent } from '@spellstream/event-store';
import {
  isLive,
  type ActionRecord,
  type Actions,
  type CorrectionRecord,
  type Revision,
} from '@spellstream/timeline';
import {
  ACTION_CLOSED,
  ACTION_SUPERSEDED,
  CORRECTION_MADE,
  RECORD_ABANDONED,
  type ActionSuperseded,
  type EventMetadata,
} from './event-types.js';
import { LOG_FORMAT as format, type FactRecord, type LogRecord } from './records.js';

/** `actions` is as it stands before these records. `sender` is whoever stores the facts among them. */
export function* toEvents(
  records: readonly LogRecord[],
  actions: Actions,
  sender: string,
): Generator<NewEvent> {
  for (const record of records) {
    if (record.kind === 'action') yield* actionEvents(record);
    else if (record.kind === 'correction') yield* correctionEvents(record, actions);
    else yield factEvent(record, sender);
  }
}

/** Goes ahead of the first event that is stored after a record which was never closed. */
export const abandonment = ({ metadata }: NewEvent): NewEvent =>
  newEvent(RECORD_ABANDONED, { format }, metadata);

export const newEvent = (type: string, data: object, metadata: NewEvent['metadata']): NewEvent => ({
  id: randomUUID(),
  type,
  data: JSON.stringify(data),
  metadata,
});

/** `cause` is the command that had it stored, if that is not the action's own. */
const metadataOf = (action: string, { seat, at }: { seat: string; at: number }, cause = action): string =>
  JSON.stringify({ $correlationId: action, $causationId: cause, seat, at } satisfies EventMetadata);

function* actionEvents(record: ActionRecord): Generator<NewEvent> {
  const { command, seat, at, dice, alias, released, events } = record;
  const metadata = metadataOf(command.id, record);
  for (const event of events) yield newEvent(event.type, event, metadata);
  yield newEvent(
    ACTION_CLOSED,
    { format, command, seat, at, dice, alias, released, count: events.length },
    metadata,
  );
}

function* correctionEvents(record: CorrectionRecord, actions: Actions): Generator<NewEvent> {
  const { kind, revisions, ...closing } = record;
  const { id } = record.command;
  let count = 0;
  for (const { after, revision } of actions.supersededBy(record)) {
    const { command, first, outcome } = after;
    const superseded: ActionSuperseded = {
      action: command.id,
      revision: revision && withoutEvents(revision),
    };
    yield newEvent(ACTION_SUPERSEDED, { format, ...superseded }, metadataOf(command.id, record, id));
    const events = isLive(after) ? outcome.events : [];
    const own = metadataOf(command.id, first, id);
    for (const event of events) yield newEvent(event.type, event, own);
    count += 1 + events.length;
  }
  yield newEvent(CORRECTION_MADE, { format, ...closing, count }, metadataOf(id, record));
}

function withoutEvents(revision: Revision): ActionSuperseded['revision'] {
  if ('outcome' in revision)
    return { outcome: { dice: revision.outcome.dice, alias: revision.outcome.alias } };
  return 'lapsed' in revision ? { lapsed: revision.lapsed } : {};
}

/** A fact belongs to no action, so it has an id of its own. */
function factEvent({ kind, ...data }: FactRecord, sender: string): NewEvent {
  return newEvent(data.type, { format, ...data }, metadataOf(randomUUID(), { seat: sender, at: data.at }));
}
