import {
  LIMITS,
  type CommandAnswer,
  type HistoryEntry,
  type LogEntry,
  type ShownEvent,
  type Viewer,
} from '@spellstream/protocol';
import type { CampaignState } from '@spellstream/rules';
import { isLive, type Action, type Timeline, type TimelineRecord } from '@spellstream/timeline';
import { Narrator } from './narrator.js';
import { isRevealed, shownEvents } from './shown-events.js';

/** The answer to a command, and to every resend of it. */
export const answerFor = (
  record: TimelineRecord,
  viewer: Viewer,
): Extract<CommandAnswer, { events: unknown }> => ({
  events: record.kind === 'correction' ? [record.summary] : shownEvents(record.events, viewer, false),
});

/** Reads the timeline through one viewer's eyes, with the names and reveals of one moment. */
export class LogReader {
  private readonly narrator: Narrator;

  constructor(
    private readonly timeline: Timeline,
    private readonly state: CampaignState,
    private readonly viewer: Viewer,
  ) {
    this.narrator = new Narrator(timeline, state, viewer);
  }

  /** None, for an action of which this viewer saw nothing. */
  events({ outcome, command }: Action): ShownEvent[] {
    return shownEvents(outcome.events, this.viewer, isRevealed(this.state, command.id, this.viewer));
  }

  idOf({ outcome, command }: Action): string {
    return this.viewer.role === 'gm' ? command.id : (outcome.alias ?? command.id);
  }

  /** The position of the action that this viewer knows by this id. */
  positionOf(id: string): number | undefined {
    return [this.timeline.actions.positionOf(id), this.timeline.actions.positionOfAlias(id)].find(
      (position) => {
        const action = position === undefined ? undefined : this.timeline.actions.at(position);
        return action && this.idOf(action) === id && this.events(action).length > 0;
      },
    );
  }

  entry(action: Action, events = this.events(action)): LogEntry | undefined {
    const [headline] = events;
    if (!headline) return undefined;
    const isGm = this.viewer.role === 'gm';
    const unseen = !isGm && action.outcome.alias !== undefined;
    const entry: LogEntry = {
      id: this.idOf(action),
      type: unseen ? 'Unseen' : action.command.type,
      at: action.first.at,
      struck: !isLive(action),
      lines: this.narrator.lines(events),
    };
    if ('caster' in headline && headline.caster !== undefined && entry.type !== 'AdvanceTime')
      entry.caster = headline.caster;
    const dice = isGm
      ? action.outcome.dice
      : unseen
        ? []
        : action.outcome.dice.filter(({ secret }) => !secret);
    if (dice.length > 0) entry.dice = [...dice];
    if (isGm) this.addGmMarks(entry, action);
    return entry;
  }

  historyEntry(action: Action): HistoryEntry | undefined {
    const events = this.events(action);
    const entry = this.entry(action, events);
    if (!entry) return undefined;
    return this.viewer.role === 'gm'
      ? { ...entry, events, command: action.command, seat: action.first.seat }
      : { ...entry, events };
  }

  /** The latest entries among the first `count` actions, oldest first. */
  recent(count: number): LogEntry[] {
    const entries: LogEntry[] = [];
    for (let position = count - 1; position >= 0 && entries.length < LIMITS.recentLog; position--) {
      const entry = this.entry(this.timeline.actions.at(position));
      if (entry) entries.push(entry);
    }
    return entries.reverse();
  }

  private addGmMarks(entry: LogEntry, action: Action): void {
    if (action.struckBy === undefined && action.lapsed !== undefined) entry.lapsed = action.lapsed;
    if (action.command !== action.first.command) entry.amended = true;
    if (action.kept) entry.kept = true;
    const holdsSecrets = action.outcome.events.some(
      ({ seen, secretWorking }) => seen === 'secret' || (seen === 'open' && secretWorking !== undefined),
    );
    if (holdsSecrets && isLive(action) && !isRevealed(this.state, entry.id, this.viewer))
      entry.revealable = true;
  }
}
