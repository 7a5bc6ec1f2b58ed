import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Secrets } from '@spellstream/timeline';

const WORD_RANGE = 2 ** 32;

/** Hex, so that an id never starts with a dash and reads as a flag on the command line. */
export const randomId = (): string => randomBytes(8).toString('hex');
export const randomToken = (): string => randomBytes(24).toString('base64url');
export const randomSecret = (): string => randomBytes(32).toString('base64url');

/** Tokens are long and random, so a fast hash without a salt is enough. */
export const hashToken = (token: string): string => hash('sha256', token, 'base64url');

export const sameToken = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(hashToken(a)), Buffer.from(hashToken(b)));

/** A campaign's dice and opaque ids. Corrections decide again on these, so their inputs must never change. */
export function secretsOf(secret: string): Secrets {
  // SHA-3 is safe to key by prefix, and in one call costs a fraction of an HMAC.
  const keyed = (...parts: (string | number)[]): string =>
    hash('sha3-256', JSON.stringify([secret, ...parts]), 'hex');
  return {
    face(action, purpose, index, sides) {
      // Words past the last whole multiple of `sides` would favour the low faces.
      const fairBelow = WORD_RANGE - (WORD_RANGE % sides);
      for (let attempt = 0; ; attempt++) {
        const word = parseInt(keyed('die', action, purpose, index, sides, attempt).slice(0, 8), 16);
        if (word < fairBelow) return (word % sides) + 1;
      }
    },
    opaque: (text) => Buffer.from(keyed('opaque', text), 'hex').toString('base64url', 0, 16),
  };
}
