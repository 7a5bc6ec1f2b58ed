import type { PlayCommand, Refused, Viewer } from '@spellstream/protocol';
import {
  NEW_CAMPAIGN,
  decide,
  evolveAll,
  type CampaignState,
  type Decision,
  type PastAction,
  type Rulebook,
} from '@spellstream/rules';
import { corrected, isLive, revised, type Action } from './action.js';
import type {
  ActionRecord,
  CorrectionRecord,
  Outcome,
  Secrets,
  Selection,
  TimelineRecord,
} from './records.js';
import { finish, type Steps } from './steps.js';

/** Any moment is at most this many actions from a kept state. States share structure, so keeping them is cheap. */
const CHECKPOINT_EVERY = 128;

export const applied = (state: CampaignState, action: Action): CampaignState =>
  isLive(action) ? evolveAll(state, action.outcome.events, action.command.id) : state;

export const asPast = (action: Action | undefined): PastAction | undefined =>
  action && isLive(action)
    ? { events: action.outcome.events, concealed: action.outcome.alias !== undefined }
    : undefined;

/** One campaign's actions and corrections, and the state after any of them. It only folds; it never decides again. */
export class Timeline {
  private readonly played: Action[] = [];
  private readonly positions = new Map<string, number>();
  private readonly aliases = new Map<string, number>();
  private readonly corrections = new Map<string, CorrectionRecord>();
  private readonly introductions = new Map<string, string>();
  /** The ids of the undos, oldest first, each with the number of actions that it still holds struck. */
  private readonly undos = new Map<string, number>();
  private readonly checkpoints: CampaignState[] = [NEW_CAMPAIGN];
  private folded = { count: 0, state: NEW_CAMPAIGN };

  constructor(
    readonly rulebook: Rulebook,
    readonly secrets: Secrets,
  ) {}

  get state(): CampaignState {
    if (this.folded.count < this.played.length) finish(this.settle());
    return this.folded.state;
  }

  get length(): number {
    return this.played.length;
  }

  /** While this stays the same, the timeline has only grown at its end. */
  get correctionCount(): number {
    return this.corrections.size;
  }

  /** From 0, oldest first, struck ones included. */
  at(position: number): Action {
    const action = this.played[position];
    if (!action) throw new RangeError(`There is no action at ${position}.`);
    return action;
  }

  positionOf(id: string): number | undefined {
    return this.positions.get(id);
  }

  positionOfAlias(alias: string): number | undefined {
    return this.aliases.get(alias);
  }

  find(id: string): Action | undefined {
    return this.played[this.positions.get(id) ?? -1];
  }

  /** As first stored, whatever became of it. */
  recordOf(id: string): TimelineRecord | undefined {
    return this.find(id)?.first ?? this.corrections.get(id);
  }

  commandOf(id: string): PlayCommand | undefined {
    return this.find(id)?.command;
  }

  lastActionOf(seat: string): string | undefined {
    return this.played.findLast((action) => action.first.seat === seat && isLive(action))?.command.id;
  }

  /** The name under which a caster first joined in the open, for telling of one whose joining was undone. */
  introducedAs(caster: string): string | undefined {
    return this.introductions.get(caster);
  }

  /** The latest undo that still holds something struck. */
  lastUndo(): string | undefined {
    return [...this.undos].findLast(([, struck]) => struck > 0)?.[0];
  }

  /** The positions of the actions that a correction would strike, restore or amend, in order. */
  select(type: CorrectionRecord['command']['type'], selection: Selection): number[] {
    const applies = ({ struckBy }: Action): boolean =>
      'undo' in selection ? struckBy === selection.undo : (struckBy === undefined) === (type !== 'Redo');
    const named = 'undo' in selection ? this.corrections.get(selection.undo)?.selection : selection;
    if (!named || 'undo' in named) return [];
    const position = this.positions.get('action' in named ? named.action : named.after);
    if (position === undefined) return [];
    if ('action' in named) return applies(this.at(position)) ? [position] : [];
    const positions: number[] = [];
    for (let later = position + 1; later < this.length; later++)
      if (applies(this.at(later))) positions.push(later);
    return positions;
  }

  /** The state after the first `count` actions. */
  stateAfter(count: number): CampaignState {
    const latest = this.state;
    if (count >= this.length) return latest;
    const checkpoint = Math.floor(count / CHECKPOINT_EVERY);
    return this.played
      .slice(checkpoint * CHECKPOINT_EVERY, count)
      .reduce(applied, this.checkpoints[checkpoint]!);
  }

  /** Decides a command without taking it in: `add` the record once it is durable. */
  propose(command: PlayCommand, sender: Viewer, at: number): ActionRecord | Refused {
    const decision = decide(this.state, command, {
      rulebook: this.rulebook,
      stream: (purpose, index, sides) => this.secrets.face(command.id, purpose, index, sides),
      pastAction: (id) => asPast(this.find(id)),
      sender,
    });
    if ('error' in decision) return decision;
    return { kind: 'action', command, seat: sender.id, at, ...this.outcomeOf(command, decision) };
  }

  outcomeOf(command: PlayCommand, { events, dice, concealed }: Decision): Outcome {
    return concealed ? { events, dice, alias: this.secrets.opaque(`alias/${command.id}`) } : { events, dice };
  }

  add(record: TimelineRecord): void {
    if (record.kind === 'correction') return this.correct(record);
    const { command } = record;
    this.positions.set(command.id, this.length);
    if (command.type === 'AddCaster' && !command.hidden) this.introductions.set(command.caster, command.name);
    this.put(this.length, { first: record, command, outcome: record });
  }

  /** Folds whatever has been added or corrected since the state was last read. */
  *settle(): Steps<void> {
    while (this.folded.count < this.length) {
      const count = this.folded.count + 1;
      this.folded = { count, state: applied(this.folded.state, this.at(count - 1)) };
      if (count % CHECKPOINT_EVERY !== 0) continue;
      this.checkpoints[count / CHECKPOINT_EVERY] = this.folded.state;
      yield;
    }
  }

  private put(position: number, action: Action): void {
    this.played[position] = action;
    if (action.outcome.alias !== undefined) this.aliases.set(action.outcome.alias, position);
  }

  private correct(record: CorrectionRecord): void {
    const { command, selection, revisions } = record;
    const positions = this.select(command.type, selection);
    this.corrections.set(command.id, record);
    if (command.type === 'Undo') this.undos.set(command.id, positions.length);
    for (const position of positions) {
      const action = this.at(position);
      if (action.struckBy !== undefined)
        this.undos.set(action.struckBy, (this.undos.get(action.struckBy) ?? 1) - 1);
      this.put(position, corrected(action, record));
    }
    for (const id of command.keep ?? []) this.change(id, (action) => ({ ...action, kept: true }));
    for (const revision of revisions) this.change(revision.action, (action) => revised(action, revision));
    this.unfoldTo(positions[0] ?? 0);
  }

  private change(id: string, how: (action: Action) => Action): void {
    const position = this.positions.get(id);
    if (position === undefined)
      throw new Error(`A correction names the action "${id}", which is not in the log.`);
    this.put(position, how(this.at(position)));
  }

  private unfoldTo(position: number): void {
    if (this.folded.count <= position) return;
    const checkpoint = Math.floor(position / CHECKPOINT_EVERY);
    this.checkpoints.length = checkpoint + 1;
    this.folded = { count: checkpoint * CHECKPOINT_EVERY, state: this.checkpoints[checkpoint]! };
  }
}
