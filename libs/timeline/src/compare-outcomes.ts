import { nameKey, sameJson, type PlayCommand, type Refused } from '@spellstream/protocol';
import { evolve, type CampaignState, type RecordedEvent } from '@spellstream/rules';
import { bareOutcome } from './action.js';
import type { Outcome } from './records.js';

/** A command, and what deciding it gave. */
export interface Attempt {
  readonly command: PlayCommand;
  readonly result: Outcome | Refused;
}

const withoutFields = (value: object, fields: readonly string[]): object =>
  Object.fromEntries(Object.entries(value).filter(([field]) => !fields.includes(field)));

export const isIdentical = (a: Outcome, b: Outcome): boolean =>
  a.alias === b.alias && sameJson(a.events, b.events) && sameJson(a.dice, b.dice);

const WORKING = ['working', 'secretWorking', 'asKnown', 'clock'];

/** Working, bookkeeping and words that only quote a spell or a row are brought up to date without asking. */
function significantPart(event: RecordedEvent): object[] {
  if (event.type === 'Remembered') return [];
  const without = (...fields: string[]): object[] => [withoutFields(event, [...WORKING, ...fields])];
  if (event.type === 'Noted' && event.figures) return without('text');
  if (event.type === 'BacklashRolled') return without('table', 'shownRow', 'text');
  if (event.type === 'RulingOpened') return without('damage', 'askedUnder');
  if (event.type === 'CasterCarriedOver') return without('formerDocument');
  if (event.type === 'StatusChanged') return without('undecided');
  if (event.type === 'TableRolled') return without('shownRow', 'text');
  if (event.type === 'SpellScribed') return without('input');
  return 'effect' in event ? without('title', 'unknownRuleset') : without();
}

/** An answer may announce a status that its caster already has, which changes nothing. */
function withoutRestating(events: readonly RecordedEvent[], { casters }: CampaignState) {
  if (events[0]?.type !== 'RulingAnswered') return events;
  return events.filter(
    (event) => event.type !== 'StatusChanged' || casters.get(event.caster)?.status !== event.status,
  );
}

/** It matters in what order things befall one caster, but not who is struck first. */
function byCaster(events: readonly RecordedEvent[]): RecordedEvent[] {
  const casterOf = (event: RecordedEvent): string => ('caster' in event && event.caster) || '';
  return events.toSorted((a, b) => Number(casterOf(a) > casterOf(b)) - Number(casterOf(a) < casterOf(b)));
}

/** Whether the table would notice no difference. `state` is the campaign just before the action. */
export function tellsSameStory(a: Outcome, b: Outcome, state: CampaignState): boolean {
  const [first, second] = [a, b].map(({ events }) =>
    byCaster(withoutRestating(events, state)).flatMap(significantPart),
  );
  return sameJson(first, second) || sameJson(inOneSpelling(first), inOneSpelling(second));
}

/**
 * Whether `played` differs only by naming more of a change than its track had room for, as 0.1 did. `playedIn` gives
 * the campaign that it was played in, which takes some work.
 */
export function onlyOverstated(played: Outcome, now: Outcome, playedIn: () => CampaignState): boolean {
  const isChange = (event: RecordedEvent) => event.type === 'TrackChanged';
  const others = ({ events }: Outcome) => events.filter((event) => !isChange(event)).flatMap(significantPart);
  if (!played.events.some(isChange) || !sameJson(others(played), others(now))) return false;
  const start = playedIn();
  let state = start;
  const events = played.events.flatMap((event): RecordedEvent[] => {
    const states = [state, (state = evolve(state, event, ''))];
    if (event.type !== 'TrackChanged') return [event];
    const [from = 0, to = 0] = states.map(({ casters }) => casters.get(event.caster)?.tracks[event.track]);
    return from === to ? [] : [{ ...event, amount: to - from }];
  });
  return tellsSameStory({ ...played, events }, now, start);
}

/** A cast takes its spell's first spelling, so a correction may turn "gust" into "Gust". That is no news. */
const inOneSpelling = (events: unknown): unknown =>
  JSON.parse(JSON.stringify(events), (field, value: unknown) =>
    typeof value === 'string' && ['spell', 'text', 'kind'].includes(field) ? nameKey(value) : value,
  );

/** The fields of commands and events that only label a thing. */
const LABELS = ['spell', 'name', 'note', 'title', 'text'];

/** A cast's input shows in what follows from it, unless the cast was blocked. */
const resultsOf = ({ events }: Outcome): object[] =>
  events.flatMap((event) => {
    const labels = event.type === 'SpellCast' && event.outcome !== 'blocked' ? [...LABELS, 'input'] : LABELS;
    return significantPart(event).map((part) => withoutFields(part, labels));
  });

export function changesNoResult(was: Attempt, is: Attempt): boolean {
  if ('error' in was.result || 'error' in is.result) {
    const bothRefused = 'error' in was.result && 'error' in is.result;
    return bothRefused && sameJson(withoutFields(was.command, LABELS), withoutFields(is.command, LABELS));
  }
  // A retyped die may belong to a kept roll that would not be made today.
  const [diceBefore, diceAfter] = [was, is].map(({ command }) => 'dice' in command && command.dice);
  return sameJson(diceBefore, diceAfter) && sameJson(resultsOf(was.result), resultsOf(is.result));
}

/** A kept outcome, with each label that an edit changed. */
export function relabelled(kept: Outcome, was: Attempt, is: Attempt): Outcome {
  const newLabels = new Map<string, unknown>();
  const keyOf = (field: string, value: unknown): string => `${field} ${JSON.stringify(value)}`;
  const comparable = changesNoResult(was, is);
  const [before, after] = [was, is].map(({ command, result }) => [
    command,
    ...('error' in result || !comparable ? [] : result.events),
  ]) as unknown as [Record<string, unknown>[], Record<string, unknown>[]];
  for (const [i, old] of before.entries()) {
    if (old.type !== after[i]?.type) continue;
    for (const field of comparable ? [...LABELS, 'input'] : LABELS)
      if (old[field] !== undefined) newLabels.set(keyOf(field, old[field]), after[i]?.[field]);
  }
  const relabel = (event: RecordedEvent) =>
    Object.entries(event).map(([field, value]) => [
      field,
      newLabels.get(keyOf(field, value)) ?? (value as unknown),
    ]);
  const events = kept.events.map((event) => Object.fromEntries(relabel(event)) as RecordedEvent);
  return { ...bareOutcome(kept), events };
}
