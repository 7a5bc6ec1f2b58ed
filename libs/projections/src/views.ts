import { LIMITS, type Refused, type ReplayFrame, type View, type Viewer } from '@spellstream/protocol';
import type { Timeline } from '@spellstream/timeline';
import { LogReader } from './entries.js';
import { TableViewer } from './table-view.js';

/** Sees what every player sees, and no more. No seat has its id. */
export const ANYONE: Viewer = { role: 'screen', id: '', casters: [] };

function viewAfter(timeline: Timeline, viewer: Viewer, count: number): View {
  const state = timeline.stateAfter(count);
  return new TableViewer(timeline.rulebook, viewer).look(
    state,
    new LogReader(timeline, state, viewer).recent(count),
  );
}

export const viewOf = (timeline: Timeline, viewer: Viewer): View =>
  viewAfter(timeline, viewer, timeline.length);

/** An action that the viewer saw nothing of is refused as if there were none. */
export function viewAt(timeline: Timeline, viewer: Viewer, action: string): View | Refused {
  const position = new LogReader(timeline, timeline.state, viewer).positionOf(action);
  if (position === undefined)
    return { error: { code: 'not-found', message: `There is no action "${action}".` } };
  return viewAfter(timeline, viewer, position + 1);
}

/**
 * The position from which actions must stay in memory for every seat's view, with as many again to spare
 * for what a correction may take out of the recent log.
 */
export function oldestNeededForViews(timeline: Timeline): number {
  const reader = new LogReader(timeline, timeline.state, ANYONE);
  let position = timeline.length;
  for (let seen = 0; position > timeline.actions.start && seen < 2 * LIMITS.recentLog;) {
    if (reader.events(timeline.actions.at(--position)).length > 0) seen++;
  }
  return position;
}

/** Only for the GM, through anyone's eyes: the steps count secret actions too. */
export function replayFrame(timeline: Timeline, viewer: Viewer, wanted: number): ReplayFrame {
  const step = Math.min(Math.max(wanted, 0), timeline.length);
  const action = step === 0 ? null : timeline.actions.at(step - 1).command.id;
  return { step, steps: timeline.length, action, view: viewAfter(timeline, viewer, step) };
}
