import { Feeds } from '@spellstream/projections';
import type { CampaignSummary, ServerEvents } from '@spellstream/protocol';
import type { LoadedCampaign } from '../campaigns/loaded-campaign.js';
import type { Committed } from '../campaigns/stream-follower.js';
import type { Seat } from '../campaigns/seating.js';
import { drop, type SeatServer, type SeatSocket } from './sockets.js';

interface Member {
  /** As it was when its view was last sent. */
  seat: Seat;
  readonly sockets: Set<SeatSocket>;
}

/** One campaign's sockets on this server, and the views and patches that they are owed. */
export class Room {
  private readonly members = new Map<string, Member>();
  private feeds?: Feeds;
  private announced: CampaignSummary;

  constructor(
    private readonly live: LoadedCampaign,
    private readonly io: SeatServer,
  ) {
    this.announced = live.campaign.summary;
  }

  connections(seat: string): number {
    return this.members.get(seat)?.sockets.size ?? 0;
  }

  /** The seats that have sockets here. */
  get seats(): string[] {
    return [...this.members.keys()];
  }

  /** Whether it has sockets and their link still stands. A revocation is folded before they are closed. */
  isPresent(seat: string): boolean {
    const member = this.members.get(seat);
    return (
      member !== undefined && this.live.campaign.seating.seats.get(seat)?.tokenHash === member.seat.tokenHash
    );
  }

  send<Name extends keyof ServerEvents>(
    seats: readonly string[],
    event: Name,
    ...data: Parameters<ServerEvents[Name]>
  ): void {
    // To Socket.IO, no rooms means every socket of the server.
    if (seats.length === 0) return;
    const rooms: Pick<SeatSocket, 'emit'> = this.io.to(seats.map((seat) => this.roomOf(seat)));
    rooms.emit(event, ...data);
  }

  /** Call it within a read, so that no change falls between the view and the first patch. */
  enter(socket: SeatSocket, seat: Seat): void {
    const { timeline, held } = this.live.campaign;
    this.feeds ??= new Feeds(timeline, () => held.waiting);
    socket.emit('view', this.feeds.open(seat));
    const member = this.members.get(seat.id) ?? { seat, sockets: new Set() };
    this.members.set(seat.id, member);
    member.sockets.add(socket);
    void socket.join(this.roomOf(seat.id));
    this.live.watchers++;
  }

  leave(socket: SeatSocket, seat: string): void {
    const member = this.members.get(seat);
    if (!member?.sockets.delete(socket)) return;
    void socket.leave(this.roomOf(seat));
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
    for (const { seats, patch } of this.feeds.refresh()) this.send(seats, 'patch', patch);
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

  private roomOf(seat: string): string {
    return `${this.live.campaign.id}/${seat}`;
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
    this.send(this.seats, 'campaign', { id, name, archived });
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
      if (JSON.stringify(view) !== JSON.stringify(before)) this.send([id], 'view', view);
    }
  }
}
