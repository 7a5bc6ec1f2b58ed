import { Injectable } from '@nestjs/common';
import { Refusal } from '@spellstream/protocol';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { SERVER_LIMITS } from '../platform/limits.js';
import { Settings } from '../platform/settings.js';

@Injectable()
export class Throttle {
  private readonly requests?: RateLimiterMemory;
  private readonly guesses?: RateLimiterMemory;

  constructor({ rateLimit }: Settings) {
    if (rateLimit === 0) return;
    this.requests = new RateLimiterMemory({ points: rateLimit, duration: 1 });
    this.guesses = new RateLimiterMemory({ points: SERVER_LIMITS.guessesPerMinute, duration: 60 });
  }

  get lifted(): boolean {
    return this.requests === undefined;
  }

  /** Counts a request, on HTTP or a socket. */
  request(campaign: string, holder: string): Promise<unknown> | undefined {
    return this.requests?.consume(`${campaign}/${holder}`).catch(() => {
      const limit = `${this.requests?.points} requests a second`;
      throw new Refusal('too-fast', `One seat may make ${limit}. Send this one again in a moment.`);
    });
  }

  /** Counts a token that has failed. Valid ones never come here, so a neighbour's guesses lock nobody out. */
  async failedGuess(address: string, refusal: Refusal): Promise<never> {
    await this.guesses?.consume(address).catch(() => {
      throw new Refusal('too-fast', 'Too many wrong tokens came from this address. Wait a minute.');
    });
    throw refusal;
  }
}
