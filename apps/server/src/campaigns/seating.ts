import { Refusal, type Claim, type Viewer } from '@spellstream/protocol';
import type { SeatRecord } from '../log/records.js';

export interface Seat extends Viewer {
  readonly name: string;
  /** Absent while the seat has no link. */
  readonly tokenHash?: string;
}

export interface OpenClaim extends Claim {
  readonly tokenHash: string;
}

export interface SeatingSnapshot extends Pick<Seating, 'joiningNonce' | 'address'> {
  readonly seats: readonly Seat[];
  readonly claims: readonly OpenClaim[];
  readonly flags: readonly [string, string][];
}

/** Who sits at a campaign's table, and who is asking to: the fold of its seat records. */
export class Seating {
  readonly seats = new Map<string, Seat>();
  readonly claims = new Map<string, OpenClaim>();
  /** Action id → the seat that flagged it. */
  readonly flags = new Map<string, string>();
  joiningNonce?: string;
  address?: string;
  private readonly byTokenHash = new Map<string, Seat>();

  get linkCount(): number {
    return this.byTokenHash.size;
  }

  holderOf(tokenHash: string): Seat | undefined {
    return this.byTokenHash.get(tokenHash);
  }

  claimOf(tokenHash: string): OpenClaim | undefined {
    return [...this.claims.values()].find((claim) => claim.tokenHash === tokenHash);
  }

  seat(id: string): Seat {
    const seat = this.seats.get(id);
    if (!seat) throw new Refusal('not-found', `There is no seat "${id.slice(0, 64)}".`);
    return seat;
  }

  ownersOf(caster: string): Seat[] {
    return [...this.seats.values()].filter(({ casters }) => casters.includes(caster));
  }

  take(record: SeatRecord): void {
    switch (record.type) {
      case 'SeatAdded':
        return this.put({ id: record.seat, role: record.role, name: record.name, casters: record.casters });
      case 'SeatUpdated': {
        const seat = this.seat(record.seat);
        return this.put({ ...seat, name: record.name ?? seat.name, casters: record.casters ?? seat.casters });
      }
      case 'LinkIssued':
        return this.put({ ...this.seat(record.seat), tokenHash: record.tokenHash });
      case 'LinkRevoked':
        return this.put({ ...this.seat(record.seat), tokenHash: undefined });
      case 'JoiningOpened':
        return void (this.joiningNonce = record.nonce);
      case 'JoiningClosed':
        return (this.joiningNonce = undefined);
      case 'AddressPicked':
        return void (this.address = record.address);
      case 'ClaimMade': {
        const { claim: id, caster, name, tokenHash } = record;
        return void this.claims.set(id, { id, caster, name, tokenHash });
      }
      case 'ClaimAnswered':
        return void this.claims.delete(record.claim);
      case 'ActionFlagged':
        return void this.flags.set(record.action, record.seat);
      case 'FlagCleared':
        return void this.flags.delete(record.action);
    }
  }

  snapshot(): SeatingSnapshot {
    const { seats, claims, flags, joiningNonce, address } = this;
    return {
      seats: [...seats.values()],
      claims: [...claims.values()],
      flags: [...flags],
      joiningNonce,
      address,
    };
  }

  restore(snapshot: SeatingSnapshot): void {
    for (const seat of snapshot.seats) this.put(seat);
    for (const claim of snapshot.claims) this.claims.set(claim.id, claim);
    for (const [action, seat] of snapshot.flags) this.flags.set(action, seat);
    ({ joiningNonce: this.joiningNonce, address: this.address } = snapshot);
  }

  private put(seat: Seat): void {
    const oldHash = this.seats.get(seat.id)?.tokenHash;
    if (oldHash !== undefined) this.byTokenHash.delete(oldHash);
    if (seat.tokenHash !== undefined) this.byTokenHash.set(seat.tokenHash, seat);
    this.seats.set(seat.id, seat);
  }
}
