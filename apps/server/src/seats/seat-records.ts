import { Refusal } from '@spellstream/protocol';
import type { Seating } from '../campaigns/seating.js';
import { hashToken, randomToken } from '../campaigns/secrets.js';
import { fact, type FactRecord, type SeatAdded } from '../log/records.js';
import { SERVER_LIMITS } from '../platform/limits.js';

export function newToken(): { token: string; tokenHash: string } {
  const token = randomToken();
  return { token, tokenHash: hashToken(token) };
}

export const seatWithLink = (seat: Omit<SeatAdded, 'type'>, tokenHash: string): FactRecord[] => [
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
