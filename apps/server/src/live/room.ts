import { Feeds } from '@spellstream/projections';
import type { CampaignSummary } from '@spellstream/protocol';
import type { Committed, LiveCampaign } from '../campaigns/live-campaign.js';
import type { Seat } from '../campaigns/seating.js';
import { broadcast } from './broadcast.js';
import { drop, type TableSocket } from './sockets.js';

interface Member {
  /** As it was when its view was last sent. */
  seat: Seat;
  readonly sockets: Set<TableSocket>;
}

/** One campaign's sockets on this server, and the views and patches that they are owed. */
export class Room {
  private readonly members = new Map<string, Member>();
  private feeds?: Feeds;
  private announced: CampaignSummary;

  constructor(private readonly live: LiveCampaign) {
    this.announced = live.campaign.summary;
  }

  connections(seat: string): number {
    return this.members.get(seat)?.sockets.size ?? 0;
  }

  /** Whether it has sockets and their link still stands. A revocation is folded before they are closed. */
  isPresent(seat: string): boolean {
    const member = this.members.get(seat);
    return member !== undefined && this.live.campaign.seating.seat(seat).tokenHash === member.seat.tokenHash;
  }

  socketsOf(...seats: string[]): TableSocket[] {
    const sockets: TableSocket[] = [];
    for (const seat of seats)
      for (const socket of this.members.get(seat)?.sockets ?? []) sockets.push(socket);
    return sockets;
  }

  /** Call it in the campaign's queue, so that no change falls between the view and the first patch. */
  enter(socket: TableSocket, seat: Seat): void {
    this.feeds ??= new Feeds(this.live.campaign.timeline);
    socket.emit('view', this.feeds.open(seat));
    const member = this.members.get(seat.id) ?? { seat, sockets: new Set() };
    this.members.set(seat.id, member);
    member.sockets.add(socket);
    this.live.watchers++;
  }

  leave(socket: TableSocket, seat: string): void {
    const member = this.members.get(seat);
    if (!member?.sockets.delete(socket)) return;
    this.live.watchers--;
    if (member.sockets.size > 0) return;
    this.members.delete(seat);
    this.feeds?.close(seat);
    if (this.members.size === 0) this.feeds = undefined;
  }

  deliver(committed: Committed): void {
    // Seats come first: a link that was revoked gets nothing that was stored along with or after that.
    if (committed.has('fact')) this.closeDeadLinks();
    this.announceSummary();
    if (!this.feeds) return;
    for (const { seats, patch } of this.feeds.refresh()) broadcast(this.socketsOf(...seats), 'patch', patch);
    if (committed.has('fact')) this.handOverCasters(this.feeds);
  }

  dropEveryone(): void {
    for (const [seat, { sockets }] of this.members) {
      for (const socket of sockets) {
        this.leave(socket, seat);
        drop(socket);
      }
    }
  }

  private closeDeadLinks(): void {
    for (const [id, { sockets }] of this.members) {
      if (this.isPresent(id)) continue;
      for (const socket of sockets) socket.disconnect(true);
    }
  }

  private announceSummary(): void {
    const { summary } = this.live.campaign;
    const { id, name, archived } = summary;
    if (name === this.announced.name && archived === this.announced.archived) return;
    this.announced = summary;
    broadcast(this.socketsOf(...this.members.keys()), 'campaign', { id, name, archived });
  }

  private handOverCasters(feeds: Feeds): void {
    for (const [id, member] of this.members) {
      const seat = this.live.campaign.seating.seat(id);
      if (seat.casters === member.seat.casters) continue;
      const before = feeds.open(member.seat);
      feeds.close(id);
      const view = feeds.open(seat);
      member.seat = seat;
      // Being given a hidden caster must not show.
      if (JSON.stringify(view) !== JSON.stringify(before)) broadcast(this.socketsOf(id), 'view', view);
    }
  }
}
