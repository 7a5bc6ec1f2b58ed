import type { LastSteps } from '@spellstream/protocol';
import {
  afterRevision,
  bareOutcome,
  isLive,
  packAction,
  unpackAction,
  type Action,
  type PackedAction,
} from './action.js';
import { marker, type Replaced } from './marker.js';
import { UndoStack, type StackEntry } from './undo-stack.js';
import { ForgottenIds } from './forgotten-ids.js';
import type { ActionRecord, CorrectionRecord, Revision, Selection, TimelineRecord } from './records.js';

/** What was asked for has left memory. Whoever holds the log can `recall` it, and ask again. */
export class HistoryForgotten extends Error {}

/** Holds actions by their position. A `Map` fits; a server's may keep some of them outside memory. */
export interface ActionStorage {
  get(position: number): Action | undefined;
  set(position: number, action: Action): void;
  delete(position: number): void;
}

/** An action whose events a correction takes away, brings back or replaces. */
export interface Superseded {
  readonly after: Action;
  readonly revision?: Revision;
}

export type PlacedAction = readonly [position: number, action: Action];

/** An index as plain data. */
export interface ActionIndexSnapshot {
  readonly start: number;
  readonly actions: readonly PackedAction[];
  readonly spared: readonly (readonly [number, PackedAction])[];
  readonly stack: readonly StackEntry[];
  readonly corrections: readonly IndexedCorrection[];
  readonly correctionCount: number;
  readonly undos: readonly (readonly [string, OpenUndo])[];
  readonly introductions: readonly (readonly [string, string])[];
  readonly rulesetChanges: readonly (readonly [string, number])[];
  readonly forgotten: Uint32Array<ArrayBuffer>;
}

interface IndexedCorrection {
  readonly record: CorrectionRecord;
  /** How many actions there were when it was made. */
  readonly after: number;
  readonly replaced: Replaced;
}

interface OpenUndo {
  /** The position of the first action that it struck, and how many it still holds struck. */
  readonly from: number;
  readonly struck: number;
  /** For the undo of a scene: the action that the scene follows. */
  readonly after?: string;
}

/** Which actions there are, and what corrections have made of them. It knows nothing of the state. */
export class ActionIndex {
  /** The position of the oldest action in memory. */
  start = 0;
  correctionCount = 0;
  length = 0;
  private readonly positions = new Map<string, number>();
  private readonly aliases = new Map<string, number>();
  private readonly corrections = new Map<string, IndexedCorrection>();
  private readonly introductions = new Map<string, string>();
  /** The positions of the actions that gave a caster another ruleset. They are never forgotten. */
  private readonly rulesetChanges = new Map<string, number>();
  /** Oldest first. */
  private readonly undos = new Map<string, OpenUndo>();
  private forgotten = new ForgottenIds();
  /** Forgotten actions that the players' recent log still shows, newest first. */
  private spared: readonly PlacedAction[] = [];
  private stack = new UndoStack();

  constructor(readonly storage: ActionStorage = new Map()) {}

  static from(snapshot: ActionIndexSnapshot, storage: ActionStorage): ActionIndex {
    const index = new ActionIndex(storage);
    index.start = index.length = snapshot.start;
    index.correctionCount = snapshot.correctionCount;
    index.forgotten = new ForgottenIds(snapshot.forgotten);
    index.stack = new UndoStack(snapshot.stack);
    index.spared = snapshot.spared.map(([position, action]) => [position, unpackAction(action)]);
    for (const action of snapshot.actions) index.put(index.length++, unpackAction(action));
    for (const held of snapshot.corrections) index.corrections.set(held.record.command.id, held);
    for (const [id, undo] of snapshot.undos) index.undos.set(id, undo);
    for (const [caster, name] of snapshot.introductions) index.introductions.set(caster, name);
    for (const [id, position] of snapshot.rulesetChanges) index.rulesetChanges.set(id, position);
    return index;
  }

  snapshot(): ActionIndexSnapshot {
    return {
      start: this.start,
      actions: this.positionsFrom(this.start).map((position) => packAction(this.at(position))),
      spared: this.spared.map(([position, action]) => [position, packAction(action)]),
      stack: this.stack.entries,
      corrections: [...this.corrections.values()],
      correctionCount: this.correctionCount,
      undos: [...this.undos],
      introductions: [...this.introductions],
      rulesetChanges: [...this.rulesetChanges],
      forgotten: this.forgotten.hashes,
    };
  }

  /** From 0, oldest first, struck ones included. */
  at(position: number): Action {
    if (position < this.start) throw new HistoryForgotten();
    const action = this.storage.get(position);
    if (!action) throw new RangeError(`There is no action at ${position}.`);
    return action;
  }

  /** Whether the answer to any question about this id could lie outside memory. */
  mayHaveForgotten(id: string): boolean {
    return this.forgotten.mayHold(id) && !this.positions.has(id) && !this.corrections.has(id);
  }

  positionOf(id: string): number | undefined {
    if (this.mayHaveForgotten(id)) throw new HistoryForgotten();
    return this.positions.get(id);
  }

  positionOfAlias(alias: string): number | undefined {
    if (!this.aliases.has(alias) && this.mayHaveForgotten(alias)) throw new HistoryForgotten();
    return this.aliases.get(alias);
  }

  find(id: string): Action | undefined {
    const position = this.positionOf(id);
    return position === undefined ? undefined : this.at(position);
  }

  /** As first stored, whatever became of it. */
  recordOf(id: string): TimelineRecord | undefined {
    return this.find(id)?.first ?? this.corrections.get(id)?.record;
  }

  /** The latest action that passes a test. */
  findLast(test: (action: Action) => boolean): Action | undefined {
    for (let position = this.length - 1; position >= 0; position--) {
      const action = this.at(position);
      if (test(action)) return action;
    }
    return undefined;
  }

  /** Newest first, the actions in memory and then those that `forgetBefore` spared. */
  *remembered(): Generator<PlacedAction> {
    for (let position = this.length - 1; position >= this.start; position--)
      yield [position, this.at(position)];
    yield* this.spared;
  }

  /** The name under which a caster last joined, for telling the GM of one whose joining was undone. */
  introducedAs(caster: string): string | undefined {
    return this.introductions.get(caster);
  }

  /** Whether an action in memory, or a spared one, came before one that gave a caster another ruleset. */
  precedesChange(id: string, change: string): boolean {
    const position = this.positions.get(id) ?? this.spared.find(([, { command }]) => command.id === id)?.[0];
    return position !== undefined && position < (this.rulesetChanges.get(change) ?? 0);
  }

  /** The latest undo that still holds something struck. */
  lastUndo(): string | undefined {
    return [...this.undos.keys()].at(-1);
  }

  /** The latest undo of the scene after this action; failing that, of any scene that has a part after it. */
  lastSceneUndo(after: string): string | undefined {
    const scenes = [...this.undos].filter(([, undo]) => undo.after !== undefined);
    const [id] =
      scenes.findLast(([, undo]) => undo.after === after) ??
      scenes.findLast(([undo]) => this.select('Redo', { undo, after }).length > 0) ??
      [];
    return id;
  }

  /** The command that reverses the latest correction in one direction, whatever has been played since. */
  reversal(direction: 'undo' | 'redo'): LastSteps['undo'] {
    return this.stack.reversal(direction, 0);
  }

  lastSteps(): LastSteps {
    const [position = -1, live] = this.latestLive() ?? [];
    return {
      latest: this.storage.get(this.length - 1)?.command.id ?? null,
      undo:
        this.stack.reversal('undo', position + 1) ??
        (live ? { type: 'Undo', action: live.command.id } : null),
      redo: this.reversal('redo'),
    };
  }

  /** What a correction in memory took the place of. */
  replacedBy(correction: string | undefined): Replaced | undefined {
    return correction === undefined ? undefined : this.corrections.get(correction)?.replaced;
  }

  /** The positions of the actions that a correction would strike, restore or amend, in order. */
  select(type: CorrectionRecord['command']['type'], selection: Selection): number[] {
    const applies = ({ struckBy }: Action): boolean => (struckBy === undefined) === (type !== 'Redo');
    const positionOf = (id: string): number => this.positionOf(id) ?? this.length;
    if ('undo' in selection) {
      const { undo, after } = selection;
      const holds = ({ struckBy }: Action): boolean => struckBy === undo;
      if (after !== undefined) return this.positionsFrom(positionOf(after) + 1, holds);
      const { from = this.length, struck = 0 } = this.undos.get(undo) ?? {};
      const positions = this.positionsFrom(Math.max(from, this.start), holds);
      if (positions.length < struck) throw new HistoryForgotten();
      return positions;
    }
    if ('redo' in selection) {
      const restored = this.replacedBy(selection.redo)?.struck;
      if (!restored) throw new HistoryForgotten();
      return restored.filter((position) => applies(this.at(position)));
    }
    if ('after' in selection) return this.positionsFrom(positionOf(selection.after) + 1, applies);
    const position = positionOf(selection.action);
    return position < this.length && applies(this.at(position)) ? [position] : [];
  }

  append(record: ActionRecord): void {
    const { command } = record;
    if (command.type === 'AddCaster') this.introductions.set(command.caster, command.name);
    this.put(this.length++, { first: record, command, outcome: record });
  }

  /** What `correct` would do to the events that count. The revised actions come last, in their order. */
  *supersededBy(record: CorrectionRecord): Generator<Superseded> {
    const revised = new Map<string, Action | undefined>(
      record.revisions.map(({ action }) => [action, undefined]),
    );
    for (const { before, after } of this.marked(record, this.select(record.command.type, record.selection))) {
      if (revised.has(after.command.id)) revised.set(after.command.id, after);
      else if (isLive(before) !== isLive(after) || before.outcome !== after.outcome) yield { after };
    }
    for (const revision of record.revisions)
      yield {
        after: afterRevision(revised.get(revision.action) ?? this.find(revision.action)!, revision),
        revision,
      };
  }

  /** Gives the position of the first action that it touched. */
  correct(record: CorrectionRecord): number {
    const { command, selection, revisions } = record;
    const positions = this.select(command.type, selection);
    const [from] = positions;
    if (from === undefined)
      throw new Error(`The correction "${command.id}" names no action that it could apply to.`);
    const isLatest = positions.includes(this.latestLive()?.[0] ?? -1);
    const replaced: Replaced = {
      keeps: [],
      ...(command.type === 'Amend' && { command: this.at(from).command }),
      ...(command.type === 'Redo' && { struck: positions }),
    };
    for (const { position, before, after } of this.marked(record, positions)) {
      if (before.struckBy !== undefined && after.struckBy === undefined) this.countRestored(before.struckBy);
      const keepStands = after.kept && after.outcome === before.outcome && after.command === before.command;
      if (before.kept ? !keepStands : after.kept)
        replaced.keeps.push([before.command.id, before.kept ? bareOutcome(before.outcome) : null]);
      this.put(position, after);
    }
    for (const revision of revisions)
      this.change(revision.action, (action) => afterRevision(action, revision));
    if (command.type === 'Undo') {
      const scene = 'after' in selection && { after: selection.after };
      this.undos.set(command.id, { from, struck: positions.length, ...scene });
    }
    // Its revisions are in the actions now, and may be very many.
    this.corrections.set(command.id, { record: { ...record, revisions: [] }, after: this.length, replaced });
    this.correctionCount++;
    this.stack.push({ record, positions, length: this.length, isLatest }, (undo) => this.undos.has(undo));
    return from;
  }

  /** Lets go of every action before a position, and of the corrections made among them. */
  forgetBefore(start: number, spared: readonly PlacedAction[]): void {
    this.spared = spared.filter(([position]) => position < start);
    const ids: string[] = [];
    const drop = <T>(held: Map<string, T>, isOld: (value: T) => boolean): void => {
      for (const [id, value] of held) if (isOld(value) && held.delete(id)) ids.push(id);
    };
    drop(this.positions, (position) => position < start);
    drop(this.aliases, (position) => position < start);
    drop(this.corrections, ({ after }) => after <= start);
    this.forgotten = this.forgotten.with(ids);
    while (this.start < start) this.storage.delete(this.start++);
  }

  /** The actions that a correction strikes, restores, amends, keeps or releases. */
  private *marked({ command, summary }: CorrectionRecord, named: readonly number[]) {
    const mark = marker(command, named, this.replacedBy(command.reverses), summary.kept);
    const touchesOthers = (command.keep ?? command.release ?? command.reverses) !== undefined;
    for (const position of touchesOthers ? this.positionsFrom(named[0]!) : named) {
      const before = this.at(position);
      const after = mark(before, position);
      if (after !== before) yield { position, before, after };
    }
  }

  private positionsFrom(first: number, test?: (action: Action) => boolean): number[] {
    const positions: number[] = [];
    for (let position = first; position < this.length; position++)
      if (!test || test(this.at(position))) positions.push(position);
    return positions;
  }

  private latestLive(): PlacedAction | undefined {
    for (const placed of this.remembered()) if (isLive(placed[1])) return placed;
    return undefined;
  }

  private countRestored(id: string): void {
    const undo = this.undos.get(id);
    if (undo && undo.struck > 1) this.undos.set(id, { ...undo, struck: undo.struck - 1 });
    else this.undos.delete(id);
  }

  private put(position: number, action: Action): void {
    this.storage.set(position, action);
    this.positions.set(action.command.id, position);
    if (action.command.type === 'UpdateCaster' && action.command.ruleset !== undefined)
      this.rulesetChanges.set(action.command.id, position);
    if (action.outcome.alias !== undefined) this.aliases.set(action.outcome.alias, position);
  }

  private change(id: string, how: (action: Action) => Action): void {
    const position = this.positionOf(id);
    if (position === undefined)
      throw new Error(`A correction names the action "${id}", which is not in the log.`);
    this.put(position, how(this.at(position)));
  }
}
