import {
  sameJson,
  type Amend,
  type CorrectionCommand,
  type PlayCommand,
  type Refused,
} from '@spellstream/protocol';
import type { CampaignState } from '@spellstream/rules';
import { afterRevision, amendedCommand, isLive, type Action } from './action.js';
import {
  changesNoResult,
  isIdentical,
  onlyOverstated,
  relabelled,
  tellsSameStory,
  type Attempt,
} from './compare-outcomes.js';
import type { Target } from './correction-target.js';
import { DraftTimeline } from './draft-timeline.js';
import { marker } from './marker.js';
import type { Outcome, Revision } from './records.js';
import { YIELD_EVERY, type Steps } from './steps.js';
import type { Timeline } from './timeline.js';

/** An action that a correction would make come out differently, in a way that the table would care about. */
export interface Change {
  /** One that is being restored is given as it was before it was struck. */
  readonly before: Action;
  readonly after: Action;
}

const unstruck = (action: Action): Action => ({ ...action, struckBy: undefined });

/** It holds no action, so that a correction of a whole campaign does not bring all of it into memory. */
class LookedUpChange implements Change {
  constructor(
    private readonly timeline: Timeline,
    private readonly position: number,
    private readonly mark: ReturnType<typeof marker>,
    private readonly revision: Revision | undefined,
  ) {}

  get before(): Action {
    return unstruck(this.timeline.actions.at(this.position));
  }

  get after(): Action {
    const marked = this.mark(this.timeline.actions.at(this.position), this.position);
    return this.revision ? afterRevision(marked, this.revision) : marked;
  }
}

/** What a correction makes of every action from the first corrected one on, as far as they have been decided. */
export class RedecidedActions {
  readonly revisions: Revision[] = [];
  readonly changes: Change[] = [];
  /** For an edit that leaves its action kept. */
  readonly keptEdit?: Outcome;
  private readonly corrections: number;
  private readonly draft: DraftTimeline;
  private readonly isEdit: boolean;
  private readonly mark: ReturnType<typeof marker>;

  constructor(
    private readonly timeline: Timeline,
    private readonly command: CorrectionCommand,
    private readonly target: Target,
  ) {
    this.corrections = timeline.actions.correctionCount;
    this.draft = new DraftTimeline(timeline, target.positions[0]);
    this.isEdit = command.type === 'Amend' && Object.keys(command.change).length > 0;
    if (this.isEdit) this.keptEdit = keptThroughEdit(this.draft, command as Amend);
    const reversed = timeline.actions.replacedBy(command.reverses);
    this.mark = marker(command, target.positions, reversed, this.keptEdit !== undefined);
  }

  get state(): CampaignState {
    return this.draft.state;
  }

  /** Not after another correction, nor once play has changed what the command names. */
  holdsFor(command: CorrectionCommand, target: Target): boolean {
    const isUncorrected = this.corrections === this.timeline.actions.correctionCount;
    return isUncorrected && sameJson([this.command, this.target], [command, target]);
  }

  /** Goes on to the timeline's end, unless the rules refuse the edit. */
  *catchUp(): Steps<Refused | undefined> {
    while (this.draft.position < this.timeline.length) {
      if (this.draft.position % YIELD_EVERY === 0) yield;
      const refusal = this.decideNext();
      if (refusal) return refusal;
    }
    return undefined;
  }

  private decideNext(): Refused | undefined {
    const { timeline, command, target, draft, isEdit, keptEdit, mark } = this;
    const { next: before, state, position } = draft;
    const isFirst = position === target.positions[0];
    const marked = mark(before, position);
    if (marked.struckBy !== undefined) return void draft.advance(marked);
    const decision = marked.kept
      ? undefined
      : draft.decide(marked.command, isFirst && command.type === 'Amend' && 'dice' in command.change);
    if (decision && 'error' in decision && isFirst && isEdit) return decision;
    const result = decision
      ? draft.resultOf(marked.command, decision)
      : (isFirst && keptEdit) || marked.outcome;
    const revision = revisionOf(before, result);
    const after = revision ? afterRevision(marked, revision) : marked;
    draft.advance(after, decision && 'state' in decision ? decision.state : undefined);
    if (revision) this.revisions.push(revision);

    // An edited action is meant to change, unless that ends its keep. A lone redo is meant to bring something back.
    const isMeant = isFirst && command.type === 'Amend' && isLive(after) && (after.kept || !before.kept);
    const staysAway = command.type === 'Redo' && isFirst && target.positions.length === 1 && !isLive(after);
    const isNews = () =>
      differs(unstruck(before), after, state) &&
      !(
        isLive(before) &&
        isLive(after) &&
        onlyOverstated(before.outcome, after.outcome, () => timeline.stateAfter(position))
      );
    if (staysAway || (revision && !isMeant && isNews()))
      this.changes.push(new LookedUpChange(timeline, position, mark, revision));
    return undefined;
  }
}

/** The outcome of an edited action that is kept: one whose results the edit leaves alone, or that `keep` names. */
function keptThroughEdit(
  draft: DraftTimeline,
  { action, change, keep, release }: Amend,
): Outcome | undefined {
  const { command, outcome, kept } = draft.next;
  const isAsked = Array.isArray(keep) && keep.includes(action);
  if (!isAsked && (!kept || release === 'all' || release?.includes(action))) return undefined;
  const attempt = (version: PlayCommand, newFaces: boolean): Attempt => ({
    command: version,
    result: draft.resultOf(version, draft.decide(version, newFaces)),
  });
  const [was, is] = [attempt(command, false), attempt(amendedCommand(command, change), 'dice' in change)];
  const stands = changesNoResult(was, is) || (isAsked && !('error' in is.result));
  return stands ? relabelled(outcome, was, is) : undefined;
}

function revisionOf(action: Action, result: Outcome | Refused): Revision | undefined {
  const { id } = action.command;
  if ('error' in result)
    return action.lapsed === result.error.message ? undefined : { action: id, lapsed: result.error.message };
  if (!isIdentical(result, action.outcome)) return { action: id, outcome: result };
  return action.lapsed === undefined ? undefined : { action: id };
}

function differs(before: Action, after: Action, state: CampaignState): boolean {
  if (isLive(before) !== isLive(after)) return true;
  return isLive(after) && !tellsSameStory(before.outcome, after.outcome, state);
}
