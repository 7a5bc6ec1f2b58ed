import type { Chart, ChartPoint, Refused, ShownEvent, Viewer } from '@spellstream/protocol';
import { NEW_CAMPAIGN, unknownCaster } from '@spellstream/rules';
import { YIELD_EVERY, applyAction, isLive, type Steps, type Timeline } from '@spellstream/timeline';
import { dequal } from 'dequal';
import { LogReader } from './entries.js';
import { TableViewer } from './table-view.js';

const MOST_POINTS = 600;

/** A point for each action that this viewer saw move the caster's tracks or bring a backlash. */
export function* chartOf(timeline: Timeline, viewer: Viewer, caster: string): Steps<Chart | Refused> {
  const now = timeline.state.casters.get(caster);
  if (!now || (now.hidden && viewer.role !== 'gm')) return { error: unknownCaster().error };
  const reader = new LogReader(timeline, timeline.state, viewer);
  const table = new TableViewer(timeline.rulebook, viewer);
  const points: ChartPoint[] = [];
  let state = NEW_CAMPAIGN;
  let steps = 0;
  let lookedAt = NEW_CAMPAIGN;
  for (let position = 0; position < timeline.length; position++) {
    if (position % YIELD_EVERY === 0) yield;
    const action = timeline.actions.at(position);
    state = applyAction(state, action);
    const events = isLive(action) ? reader.events(action) : [];
    if (events.length === 0) continue;
    steps++;
    const backlash = backlashOn(caster, events);
    const isAsBefore =
      state.casters.get(caster) === lookedAt.casters.get(caster) && state.effects === lookedAt.effects;
    if (isAsBefore && backlash.length === 0) continue;
    lookedAt = state;
    const tracks = table.look(state, []).casters[caster]?.tracks;
    if (typeof tracks !== 'object' || (backlash.length === 0 && dequal(tracks, points.at(-1)?.tracks)))
      continue;
    points.push({
      action: reader.idOf(action),
      step: steps,
      clock: state.clock,
      tracks,
      ...(backlash.length > 0 && { backlash }),
    });
  }
  return { points: thinned(points), steps };
}

/** The rows, for a viewer who was told them, and otherwise the omens. */
function backlashOn(caster: string, events: readonly ShownEvent[]): string[] {
  const own = events.filter(
    (event) => (event.type === 'BacklashRolled' || event.type === 'OmenFelt') && event.caster === caster,
  );
  if (own.length === 0) return [];
  const rows = own.flatMap((event) =>
    event.type === 'BacklashRolled' && event.severity !== 'none' ? event.title : [],
  );
  return rows.length > 0 ? rows : own.flatMap((event) => (event.type === 'OmenFelt' ? event.text : []));
}

function thinned(points: ChartPoint[]): ChartPoint[] {
  if (points.length <= MOST_POINTS) return points;
  const size = points.length / MOST_POINTS;
  return Array.from({ length: MOST_POINTS }, (_, i) => {
    const span = points.slice(Math.round(i * size), Math.round((i + 1) * size));
    return (i < MOST_POINTS - 1 && span.find(({ backlash }) => backlash)) || span.at(-1)!;
  });
}
