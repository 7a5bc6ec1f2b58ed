import { LIMITS, type LogEntry, type Patch, type View, type Viewer } from '@spellstream/protocol';
import { isPrivate, type CampaignState, type Caster } from '@spellstream/rules';
import type { HeldCast, Timeline } from '@spellstream/timeline';
import { dequal } from 'dequal';
import { diffViews } from './diff.js';
import { LogReader } from './entries.js';
import { withHeld } from './held-view.js';
import { rulebookFor } from './known-rules.js';
import { ownPart, rulingsFor, type OwnPart } from './owner-view.js';
import { seatsWithStruckEntries } from './recent-actions.js';
import { TableViewer, changedCasters } from './table-view.js';
import { ANYONE } from './views.js';

export interface Delivery {
  seats: string[];
  patch: Patch;
}

/** A seat has a feed of its own, or else the shared one and what is private to it. */
interface Seat {
  readonly viewer: Viewer;
  feed?: Feed;
  own?: Private;
}

/** Gives the casts that wait for the GM now. */
type Waiting = () => readonly HeldCast[];

/** One viewer's view, kept up to date at the cost of what has changed. */
class Feed {
  view: View;
  private readonly table: TableViewer;
  private length: number;
  private corrections: number;

  constructor(
    private readonly timeline: Timeline,
    private readonly viewer: Viewer,
    private readonly held: Waiting = () => [],
  ) {
    this.table = new TableViewer(timeline.rulebook, viewer);
    this.length = timeline.length;
    this.corrections = timeline.actions.correctionCount;
    this.view = this.look(this.reader().recent(this.length));
  }

  advance(): Patch {
    const before = this.view;
    this.view = this.look(this.log());
    this.length = this.timeline.length;
    this.corrections = this.timeline.actions.correctionCount;
    return diffViews(before, this.view);
  }

  private look(log: View['log']): View {
    const { timeline, viewer } = this;
    return withHeld(this.table.look(timeline.state, log), timeline, this.held(), viewer);
  }

  private reader(): LogReader {
    return new LogReader(this.timeline, this.timeline.state, this.viewer);
  }

  private log(): readonly LogEntry[] {
    const { timeline } = this;
    const reader = this.reader();
    if (timeline.actions.correctionCount !== this.corrections) return reader.recent(timeline.length);
    let { log } = this.view;
    for (let position = this.length; position < timeline.length; position++) {
      const action = timeline.actions.at(position);
      // These change how earlier entries read.
      if (
        ['AddCaster', 'UpdateCaster', 'Reveal', 'SaveRuleset', 'DeleteRuleset'].includes(action.command.type)
      )
        return reader.recent(timeline.length);
      const entry = reader.entry(action);
      if (entry) log = log.slice(1 - LIMITS.recentLog).concat(entry);
    }
    return log;
  }
}

/**
 * The patches for one campaign's connected seats. Most changes look the same to every player and the
 * screen, so they share one feed, and a seat's own patch is worked out only when its own part changes.
 */
export class Feeds {
  private readonly seats = new Map<string, Seat>();
  private shared?: Feed;
  private state: CampaignState;
  /** The seats whose log may hold a struck command of their own, as of a number of corrections. */
  private struck = { corrections: 0, seats: new Set<string>() };

  constructor(
    private readonly timeline: Timeline,
    private readonly held?: Waiting,
  ) {
    this.state = timeline.state;
  }

  /** Call it only when `refresh` has followed every change to the timeline. */
  open(viewer: Viewer): View {
    this.state = this.timeline.state;
    if (this.needsOwnFeed(viewer)) {
      const feed = this.seats.get(viewer.id)?.feed ?? new Feed(this.timeline, viewer, this.held);
      this.seats.set(viewer.id, { viewer, feed });
      return feed.view;
    }
    const own = privateTo(viewer, this.timeline);
    this.shared ??= new Feed(this.timeline, ANYONE);
    this.seats.set(viewer.id, { viewer, own });
    return withPrivate(this.shared.view, own);
  }

  close(seat: string): void {
    this.seats.delete(seat);
  }

  /** One delivery for each distinct patch, and none for a seat that would see no change. */
  refresh(): Delivery[] {
    const before = this.shared?.view;
    const changed = castersToRedraw(this.state, this.timeline.state);
    this.state = this.timeline.state;
    const common: Delivery = { seats: [], patch: this.shared?.advance() ?? [] };
    const deliveries = [common];
    for (const [id, seat] of this.seats) {
      const { viewer } = seat;
      if (!seat.own || !before || !this.shared) {
        const patch = seat.feed?.advance() ?? [];
        if (dequal(patch, common.patch)) common.seats.push(id);
        else deliveries.push({ seats: [id], patch });
        this.rejoinShared(seat);
        continue;
      }
      const was = seat.own;
      if (this.needsOwnFeed(viewer)) seat.feed = new Feed(this.timeline, viewer);
      if (seat.feed) seat.own = undefined;
      else if (!changed || changed.some(({ id }) => viewer.casters.includes(id)))
        seat.own = privateTo(viewer, this.timeline);
      if (dequal(was, seat.own)) common.seats.push(id);
      else {
        const after = seat.feed?.view ?? withPrivate(this.shared.view, seat.own!);
        deliveries.push({ seats: [id], patch: diffViews(withPrivate(before, was), after) });
      }
    }
    return deliveries.filter(({ seats, patch }) => seats.length > 0 && patch.length > 0);
  }

  private needsOwnFeed({ role, id }: Viewer): boolean {
    if (role === 'gm' || this.state.confidants.includes(id) || this.seats.get(id)?.feed) return true;
    const corrections = this.timeline.actions.correctionCount;
    if (corrections !== this.struck.corrections)
      this.struck = { corrections, seats: seatsWithStruckEntries(this.timeline) };
    return this.struck.seats.has(id);
  }

  /** A player's feed is dropped once its last struck entry has left the recent log. */
  private rejoinShared(seat: Seat): void {
    const { role, id } = seat.viewer;
    if (
      role === 'gm' ||
      this.state.confidants.includes(id) ||
      seat.feed?.view.log.some(({ struck }) => struck)
    )
      return;
    this.shared ??= new Feed(this.timeline, ANYONE);
    this.struck.seats.delete(id);
    seat.feed = undefined;
    seat.own = privateTo(seat.viewer, this.timeline);
  }
}

/** What one seat gets beyond the shared view. */
interface Private {
  readonly casters: readonly (readonly [id: string, part: OwnPart])[];
  readonly rulings: View['rulings'];
}

/** Those who have changed. Nothing, if every seat's private part must be drawn again. */
const castersToRedraw = (before: CampaignState, after: CampaignState): Caster[] | undefined =>
  before.rulings === after.rulings && before.rulesets === after.rulesets
    ? changedCasters(before, after)
    : undefined;

function privateTo(viewer: Viewer, { rulebook: shipped, state }: Timeline): Private {
  const rulebook = rulebookFor(shipped, state, viewer);
  const casters: [string, OwnPart][] = [];
  for (const id of viewer.casters) {
    const caster = state.casters.get(id);
    if (caster && !isPrivate(caster)) casters.push([id, ownPart(rulebook, state, viewer, caster)]);
  }
  return { casters, rulings: casters.length > 0 ? rulingsFor(rulebook, state, viewer) : undefined };
}

function withPrivate(view: View, { casters: own, rulings }: Private): View {
  const casters = { ...view.casters };
  for (const [id, part] of own) casters[id] = { ...view.casters[id]!, ...part };
  return { ...view, casters, ...(rulings && { rulings }) };
}
