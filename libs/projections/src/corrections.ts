import {
  plural,
  type CorrectionCommand,
  type CorrectionOverview,
  type Refused,
  type Viewer,
} from '@spellstream/protocol';
import {
  YIELD_EVERY,
  planCorrection,
  type CorrectionPlan,
  type CorrectionRecord,
  type PlanningSoFar,
  type Steps,
  type Timeline,
} from '@spellstream/timeline';
import { describeChange, headlineOf, kindOf } from './describe-change.js';
import { Narrator } from './narrator.js';

/** The overview counts the rest. */
const MOST_CHANGES_LISTED = 200;

/** The record of a correction, or first a `needs-confirm` that tells the GM what else it would change. */
export function* proposeCorrection(
  timeline: Timeline,
  command: CorrectionCommand,
  sender: Viewer,
  at: number,
  soFar?: PlanningSoFar,
): Steps<CorrectionRecord | Refused> {
  const plan = yield* planCorrection(timeline, command, sender, at, soFar);
  if ('error' in plan) return plan;
  const { token, record } = plan;
  const confirmed = command.confirm === true || command.confirm === token;
  // A token for another moment may have been shown for another action, so it always asks again.
  const stale = typeof command.confirm === 'string' && !confirmed;
  if (!command.preview && !stale && (confirmed || plan.changes.length === 0)) return record;

  const narrator = new Narrator(timeline, timeline.state, sender);
  const changes = plan.changes
    .slice(0, MOST_CHANGES_LISTED)
    .map((change) => describeChange(narrator, sender, change));
  const headline = headlineOf(narrator, sender, timeline.actions.find(record.summary.action)!);
  const message = `${stale ? 'The campaign has moved on. ' : ''}This changes ${plural(plan.changes.length, 'later action')}. Send it again with confirm set to the token.`;
  return {
    error: { code: 'needs-confirm', message, changes, overview: yield* overviewOf(plan, headline), token },
  };
}

function* overviewOf({ record, changes }: CorrectionPlan, headline: string): Steps<CorrectionOverview> {
  const totals = { changes: 0, lapses: 0, returns: 0 };
  for (const change of changes) if (++totals[kindOf(change)] % YIELD_EVERY === 0) yield;
  const [first, last] = [changes[0], changes.at(-1)];
  const overview = { headline, count: record.summary.count, totals };
  return first && last ? { ...overview, span: [first.after.first.at, last.after.first.at] } : overview;
}
