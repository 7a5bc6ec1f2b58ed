import { Refusal, type Role } from '@spellstream/protocol';
import type { Seating } from '../campaigns/seating.js';
import { hashToken, randomToken } from '../campaigns/secrets.js';
import { fact, type FactRecord } from '../log/records.js';
import { SERVER_LIMITS } from '../platform/limits.js';

export interface NewSeat {
  readonly seat: string;
  readonly role: Role;
  readonly name: string;
  readonly casters: readonly string[];
}

export function newToken(): { token: string; tokenHash: string } {
  const token = randomToken();
  return { token, tokenHash: hashToken(token) };
}

export const seatWithLink = (seat: NewSeat, tokenHash: string): FactRecord[] => [
  fact({ type: 'SeatAdded', ...seat }),
  fact({ type: 'LinkIssued', seat: seat.seat, tokenHash }),
];

export function checkRoomForLink({ linkCount }: Seating): void {
  if (linkCount >= SERVER_LIMITS.linkedSeats)
    throw new Refusal(
      'against-rules',
      `A campaign has at most ${linkCount} links. The GM can revoke old ones.`,
    );
}
