import type { PlayCommand, Refused } from '@spellstream/protocol';
import { decide, type CampaignState, type Decision, type PastAction } from '@spellstream/rules';
import type { Action } from './action.js';
import type { Outcome } from './records.js';
import { applyAction, asPastAction, type Timeline } from './timeline.js';

/** The timeline as a correction would leave it, as far as planning has got. */
export class DraftTimeline {
  state: CampaignState;
  private current?: Action;
  private readonly replaced = new Map<number, PastAction | undefined>();

  constructor(
    private readonly timeline: Timeline,
    public position: number,
  ) {
    this.state = timeline.stateAfter(position);
  }

  /** The action whose turn it is, as it stands before the correction. */
  get next(): Action {
    return (this.current ??= this.timeline.actions.at(this.position));
  }

  /** Decides a command in the place of the next action, on that action's dice. */
  decide(command: PlayCommand, newFaces: boolean): Decision | Refused {
    const { rulebook, secrets, actions } = this.timeline;
    const { first, outcome } = this.next;
    return decide(this.state, command, {
      rulebook,
      stream: (purpose, index, sides) => secrets.face(command.id, purpose, index, sides),
      pastAction: (id) => {
        const earlier = actions.positionOf(id) ?? Infinity;
        if (earlier >= this.position) return undefined;
        return this.replaced.has(earlier) ? this.replaced.get(earlier) : asPastAction(actions.at(earlier));
      },
      again: { dice: first.dice, events: [...outcome.events, ...first.events], newFaces },
    });
  }

  resultOf(command: PlayCommand, decision: Decision | Refused): Outcome | Refused {
    return 'error' in decision ? decision : this.timeline.outcomeOf(command, decision);
  }

  advance(action: Action, state = applyAction(this.state, action)): void {
    if (action !== this.next) this.replaced.set(this.position, asPastAction(action));
    this.state = state;
    this.current = undefined;
    this.position++;
  }
}
