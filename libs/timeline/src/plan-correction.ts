import { catchRefusal, type CorrectionCommand, type Refused, type Viewer } from '@spellstream/protocol';
import type { CampaignState } from '@spellstream/rules';
import { targetOf, type Target } from './correction-target.js';
import type { CorrectionRecord } from './records.js';
import { RedecidedActions, type Change } from './redecided-actions.js';
import type { Steps } from './steps.js';
import type { Timeline } from './timeline.js';

export interface CorrectionPlan {
  readonly record: CorrectionRecord;
  /** To be read before the timeline is corrected. */
  readonly changes: readonly Change[];
  /** Stands for this correction of the campaign as it is now. */
  readonly token: string;
  /** The campaign as the correction would leave it. */
  readonly state: CampaignState;
}

/** Starts empty. Given again with the same command, only what has been played since is left to decide. */
export interface PlanningSoFar {
  redecided?: RedecidedActions;
}

const SUMMARY_TYPE = { Undo: 'ActionsStruck', Redo: 'ActionsRestored', Amend: 'ActionAmended' } as const;

/** Decides again every action from the first corrected one on, and none before it. Changes nothing. */
export function* planCorrection(
  timeline: Timeline,
  command: CorrectionCommand,
  sender: Viewer,
  at: number,
  soFar: PlanningSoFar = {},
): Steps<CorrectionPlan | Refused> {
  if (sender.role !== 'gm')
    return { error: { code: 'forbidden', message: `Only the GM may send ${command.type}.` } };
  const target = catchRefusal(() => targetOf(timeline, command));
  if ('error' in target) return target;

  // Play may go on while it is planned, and the token must not stand for more than the GM saw.
  const token = tokenOf(timeline, command, target);
  const redecided = soFar.redecided?.holdsFor(command, target)
    ? soFar.redecided
    : new RedecidedActions(timeline, command, target);
  // Work that is broken off may be half-way through an action.
  soFar.redecided = undefined;
  const refusal = yield* redecided.catchUp();
  if (refusal) return refusal;
  soFar.redecided = redecided;

  const { revisions, changes, keptEdit, state } = redecided;
  const { selection, positions } = target;
  const summary: CorrectionRecord['summary'] = {
    type: SUMMARY_TYPE[command.type],
    action: timeline.actions.at(positions[0]).command.id,
    count: positions.length,
    changed: changes.length,
    ...(keptEdit && { kept: true }),
  };
  const record = { kind: 'correction', command, seat: sender.id, at, selection, revisions, summary } as const;
  return { record, changes, token, state };
}

/** `keep` is left out, so that the GM can answer a preview by keeping some of what it listed. */
function tokenOf(timeline: Timeline, command: CorrectionCommand, { selection }: Target): string {
  const change = command.type === 'Amend' ? command.change : undefined;
  const moment = [timeline.length, timeline.actions.correctionCount];
  const meaning = [moment, command.type, selection, change, command.release, command.reverses];
  return timeline.secrets.opaque(`confirm/${JSON.stringify(meaning)}`);
}
