import {
  LIMITS,
  type CommandAnswer,
  type HistoryEntry,
  type LogEntry,
  type ShownEvent,
  type Viewer,
} from '@spellstream/protocol';
import type { CampaignState } from '@spellstream/rules';
import {
  HistoryForgotten,
  isLive,
  type Action,
  type Timeline,
  type TimelineRecord,
} from '@spellstream/timeline';
import { lapseReason } from './lapse-reason.js';
import { Narrator } from './narrator.js';
import { isRevealed, shownEvents } from './shown-events.js';

/** An edited entry shows this many lines of what it was. */
const LINES_OF_ORIGINAL = 6;

/** However a veiled caster's status came to change outside a cast, players learn only that it did. */
function typeForPlayers({ command: { type }, outcome: { events } }: Action): LogEntry['type'] {
  const shown = events.filter(({ seen }) => seen === 'open');
  const onlyStatus = shown.every((event) => event.type === 'StatusChanged' && event.withoutFigures);
  return shown.length > 0 && onlyStatus ? 'UpdateCaster' : type;
}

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

  /** None, for an action of which this viewer saw nothing. Only the GM sees one that is undone or has lapsed. */
  events(action: Action): ShownEvent[] {
    if (this.viewer.role !== 'gm' && !isLive(action)) return [];
    const revealed = isRevealed(this.state, action.command.id, this.viewer);
    return shownEvents(action.outcome.events, this.viewer, revealed);
  }

  idOf({ outcome, command }: Action): string {
    return this.viewer.role === 'gm' ? command.id : (outcome.alias ?? command.id);
  }

  /** The position of the action that this viewer knows by this id. */
  positionOf(id: string): number | undefined {
    return [this.timeline.actions.positionOf(id), this.timeline.actions.positionOfAlias(id)].find(
      (position) => {
        const action = position === undefined ? undefined : this.timeline.actions.at(position);
        return action && this.idOf(action) === id && this.entry(action) !== undefined;
      },
    );
  }

  entry(action: Action, events = this.events(action)): LogEntry | undefined {
    const [headline] = events;
    if (!headline) return this.ownStruckEntry(action);
    const isGm = this.viewer.role === 'gm';
    const unseen = !isGm && action.outcome.alias !== undefined;
    const entry: LogEntry = {
      id: this.idOf(action),
      type: unseen ? 'Unseen' : isGm ? action.command.type : typeForPlayers(action),
      at: action.first.at,
      struck: !isLive(action),
      lines: this.narrator.of(action.command.id).lines(events),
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
    const { command, first } = action;
    return Object.assign(
      entry,
      this.viewer.role === 'gm' ? { events, command, seat: first.seat } : { events },
    );
  }

  /** The latest entries among the first `count` actions, oldest first. */
  recent(count: number): LogEntry[] {
    const entries: LogEntry[] = [];
    for (const action of this.newestFirst(count)) {
      const entry = this.entry(action);
      if (entry && entries.push(entry) === LIMITS.recentLog) break;
    }
    return entries.reverse();
  }

  private *newestFirst(count: number): Generator<Action> {
    const { actions } = this.timeline;
    if (this.viewer.role === 'gm' || count < actions.length) {
      for (let position = count - 1; position >= 0; position--) yield actions.at(position);
      return;
    }
    let oldest = count;
    for (const [position, action] of actions.remembered()) {
      oldest = position;
      yield action;
    }
    if (oldest > 0) throw new HistoryForgotten();
  }

  /** What a player asked for, without what came of it, so that they can tell it was taken back and not lost. */
  private ownStruckEntry(action: Action): LogEntry | undefined {
    const { command, seat, at, events } = action.first;
    if (isLive(action) || seat !== this.viewer.id || action.outcome.alias !== undefined) return undefined;
    const caster = 'caster' in command ? this.narrator.name(command.caster ?? '') : '';
    const text =
      command.type === 'CastSpell'
        ? `${caster} casts ${command.spell}`
        : command.type === 'Recharge'
          ? `${caster} recovers`
          : events[0]?.type === 'AbilityUsed'
            ? `${caster} uses ${events[0].label}`
            : this.narrator.of(command.id).lines(shownEvents(events, this.viewer, false))[0]?.text;
    if (text === undefined) return undefined;
    return { id: command.id, type: command.type, at, struck: true, lines: [{ text }] };
  }

  private addGmMarks(entry: LogEntry, action: Action): void {
    const { command, first } = action;
    if (action.struckBy === undefined && action.lapsed !== undefined)
      entry.lapsed = lapseReason(action, this.narrator);
    if (command !== first.command && JSON.stringify(command) !== JSON.stringify(first.command)) {
      entry.amended = true;
      const lines = this.narrator.of(command.id).lines(shownEvents(first.events, this.viewer, false));
      entry.was = lines.slice(0, LINES_OF_ORIGINAL).map(({ text }) => text);
    }
    if (first.released?.sent) entry.amended = true;
    if (action.kept) entry.kept = true;
    const holdsSecrets = action.outcome.events.some(
      ({ seen, secretWorking, asKnown, withoutFigures }) =>
        seen === 'secret' || (seen === 'open' && (secretWorking ?? asKnown) !== undefined && !withoutFigures),
    );
    if (holdsSecrets && isLive(action) && !isRevealed(this.state, entry.id, this.viewer))
      entry.revealable = true;
  }
}
