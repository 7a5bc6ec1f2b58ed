import type { ShownEvent } from '@spellstream/protocol';

/** `revealed`: the GM chose to make it known. */
export type EventToTell = ShownEvent & { revealed?: true };

/** An action's events as the log tells them, a line for each, with the headline first. */
export function eventsToTell(events: readonly ShownEvent[]): readonly EventToTell[] {
  const last = events.at(-1);
  if (last?.type === 'TimeAdvanced') return [last, ...withRepeatsSummed(events.slice(0, -1))];
  if (!events.some(({ type }) => type === 'EffectRevealed')) return events;
  return events.flatMap((event, i): EventToTell[] => {
    // An effect that only hid a number is stale news once revealed: the news is the number.
    if (event.type === 'EffectRevealed' && events[i + 1]?.type === 'TruthLearned') return [];
    const isRevealed = event.type === 'TruthLearned' && events[i - 1]?.type === 'EffectRevealed';
    return [isRevealed ? { ...event, revealed: true } : event];
  });
}

type Repeatable = Extract<ShownEvent, { type: 'EffectEased' | 'TrackChanged' }>;

/** Up to this many changes to a track keep a line each, with its working. */
const FEW_CHANGES = 3;

const subjectOf = (event: Repeatable): string =>
  event.type === 'EffectEased'
    ? event.effect
    : `${event.caster} ${event.track} ${event.amount > 0} ${event.secret}`;

/** An effect that eases day after day, or a track that fills hour after hour, gets one line, in the place of its last. */
function withRepeatsSummed(events: readonly ShownEvent[]): ShownEvent[] {
  const repeats = new Map<string, Repeatable[]>();
  for (const event of events) {
    if (event.type !== 'EffectEased' && event.type !== 'TrackChanged') continue;
    if (!repeats.get(subjectOf(event))?.push(event)) repeats.set(subjectOf(event), [event]);
  }
  return events.flatMap((event): ShownEvent[] => {
    if (event.type !== 'EffectEased' && event.type !== 'TrackChanged') return [event];
    const all = repeats.get(subjectOf(event))!;
    if (event.type === 'TrackChanged' && all.length <= FEW_CHANGES) return [event];
    if (all.at(-1) !== event) return [];
    const amount = all.reduce((sum, one) => sum + one.amount, 0);
    return [
      event.type === 'EffectEased'
        ? { ...event, amount }
        : { ...event, amount, working: `in ${all.length} steps` },
    ];
  });
}
