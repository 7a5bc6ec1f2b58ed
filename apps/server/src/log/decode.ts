import type { StoredEvent } from '@spellstream/event-store';
import { NEW_CAMPAIGN, evolve, type RecordedEvent } from '@spellstream/rules';
import type { ActionRecord, Revision } from '@spellstream/timeline';
import {
  ACTION_CLOSED,
  ACTION_SUPERSEDED,
  CORRECTION_MADE,
  DATA_PART,
  RECORD_ABANDONED,
  type ActionSuperseded,
} from './event-types.js';
import { FACT_TYPES, LOG_FORMAT, type LogRecord } from './records.js';

export class UnreadableRecordError extends Error {}
export class NewerFormatError extends UnreadableRecordError {}

const knownTypes = new Set<string>();

/** Asks the rules, which give no state for a type that they lack, so that no second list is kept. */
export function checkEventType(event: RecordedEvent): void {
  if (knownTypes.has(event.type)) return;
  if (!evolve(NEW_CAMPAIGN, event, ''))
    throw new UnreadableRecordError(`"${event.type}" is not a type of event`);
  knownTypes.add(event.type);
}

/** What has been read of one record so far. */
class OpenRecord {
  /** Its domain events and its `ActionSuperseded` ones. */
  count = 0;
  readonly events: RecordedEvent[] = [];
  readonly superseded: (ActionSuperseded & { events: RecordedEvent[] })[] = [];
  parts: string[] = [];
}

/** Takes a stream's events in order, in any format so far, and gives each record once it is closed. */
export class RecordDecoder {
  private open = new OpenRecord();

  get isMidRecord(): boolean {
    return this.open.count > 0 || this.open.parts.length > 0;
  }

  take({ type, data, revision }: Pick<StoredEvent, 'type' | 'data' | 'revision'>): LogRecord | undefined {
    const fault = (why: string) => `Event ${revision}, ${type}, ${why}.`;
    if (typeof data !== 'object' || data === null)
      throw new UnreadableRecordError(fault('holds no JSON object'));
    const { open } = this;
    if ('seen' in data) {
      open.count++;
      return void (open.superseded.at(-1) ?? open).events.push(data as RecordedEvent);
    }

    const { format, count = 0, text, inParts } = data as Record<string, unknown>;
    if (Number(format) > LOG_FORMAT) throw new NewerFormatError(fault(`is in format ${Number(format)}`));
    if (!Number.isInteger(format)) throw new UnreadableRecordError(fault('has no format'));
    if (type === DATA_PART) return void open.parts.push(String(text));
    if (inParts) return this.take({ type, revision, data: JSON.parse(open.parts.splice(0).join('')) });
    if (type === ACTION_SUPERSEDED) {
      open.count++;
      const { action, revision } = data as ActionSuperseded;
      return void open.superseded.push({ action, revision, events: [] });
    }

    this.open = new OpenRecord();
    if (type === RECORD_ABANDONED) return undefined;
    if (open.count !== count)
      throw new UnreadableRecordError(fault(`follows ${open.count} events, not ${Number(count)}`));
    for (const { events } of [open, ...open.superseded]) events.forEach(checkEventType);
    if (type === ACTION_CLOSED) {
      const { command, seat, at, dice, alias, released } = data as ActionRecord;
      const record = {
        kind: 'action',
        command,
        seat,
        at,
        dice,
        alias,
        released,
        events: open.events,
      } as const;
      return record satisfies Record<keyof ActionRecord, unknown>;
    }
    // Format 1 has the revisions among the closing event's own fields.
    if (type === CORRECTION_MADE)
      return {
        kind: 'correction',
        revisions: open.superseded.flatMap(revisionOf),
        ...ownFields(data),
      } as unknown as LogRecord;
    if (Object.hasOwn(FACT_TYPES, type)) return { kind: 'fact', ...ownFields(data) } as LogRecord;
    throw new UnreadableRecordError(fault('is not a type of record'));
  }
}

const ownFields = ({ format, count, ...fields }: { format?: unknown; count?: unknown }): object => fields;

function revisionOf({ action, revision, events }: OpenRecord['superseded'][number]): Revision[] {
  if (!revision) return [];
  return [revision.outcome ? { action, outcome: { events, ...revision.outcome } } : { action, ...revision }];
}
