import { Refusal, type CorrectionCommand } from '@spellstream/protocol';
import { isLive } from './action.js';
import type { Selection } from './records.js';
import type { Timeline } from './timeline.js';

export interface Target {
  readonly selection: Selection;
  readonly positions: readonly [number, ...number[]];
}

const againstRules = (message: string): Refusal => new Refusal('against-rules', message);

/** Works out which actions a correction names, and throws a refusal when it names none. */
export function targetOf(timeline: Timeline, command: CorrectionCommand): Target {
  const selection = selectionOf(timeline, command);
  const [first, ...rest] = timeline.actions.select(command.type, selection);
  if (first === undefined) throw againstRules(nothingToDo(command, selection));
  const target: Target = { selection, positions: [first, ...rest] };
  checkKeep(timeline, command, target);
  return target;
}

function positionOf(timeline: Timeline, id: string): number {
  const position = timeline.actions.positionOf(id);
  if (position !== undefined) return position;
  if (timeline.actions.recordOf(id))
    throw againstRules(`"${id}" is a correction. Name the action that it corrected instead.`);
  throw new Refusal('not-found', `There is no action "${id}".`);
}

function selectionOf(timeline: Timeline, command: CorrectionCommand): Selection {
  const { action } = command;
  const after = command.type === 'Amend' ? undefined : command.after;
  if (action !== undefined && after !== undefined)
    throw new Refusal('malformed', 'Give action or after, not both.');
  if (command.type === 'Amend') checkChange(command.change);
  const named = action ?? after;
  if (named !== undefined) {
    positionOf(timeline, named);
    return action === undefined ? { after: named } : { action };
  }
  if (command.type === 'Redo') {
    const undo = timeline.actions.lastUndo();
    if (undo === undefined) throw againstRules('There is nothing to redo.');
    return { undo };
  }
  const latest = timeline.actions.findLast(isLive);
  if (latest) return { action: latest.command.id };
  throw againstRules('There is nothing to undo.');
}

function checkChange(change: object): void {
  const fields = Object.keys(change);
  if (fields.length === 0) throw new Refusal('malformed', 'change must name at least one field.');
  const fixed = fields.find((field) => field === 'id' || field === 'type');
  if (fixed)
    throw new Refusal('malformed', `change.${fixed} cannot be amended. Undo the action and send a new one.`);
}

function nothingToDo({ type }: CorrectionCommand, selection: Selection): string {
  if ('after' in selection) return `Nothing after "${selection.after}" is left to ${type.toLowerCase()}.`;
  if (type === 'Redo') return 'That action has not been undone.';
  return type === 'Undo'
    ? 'That action is already undone.'
    : 'That action is undone. Redo it before amending it.';
}

function checkKeep(timeline: Timeline, { keep = [] }: CorrectionCommand, { positions }: Target): void {
  const named = new Set(keep.length > 0 ? positions : []);
  for (const id of keep) {
    const position = positionOf(timeline, id);
    if (position <= positions[0] || named.has(position) || !isLive(timeline.actions.at(position))) {
      throw againstRules(`keep names "${id}", which is not a live action that follows the corrected one.`);
    }
  }
}
