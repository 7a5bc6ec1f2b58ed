import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@spellstream/event-store';
import { Refusal } from '@spellstream/protocol';
import { STORE } from './tokens.js';

export const storeDown = (): Refusal =>
  new Refusal('unavailable', 'The server cannot reach its store. Send the same request again in a moment.');

/** Whether this server can take commands. */
@Injectable()
export class Readiness {
  storeIsUp = false;
  stopping = false;

  constructor(@Inject(STORE) store: EventStore) {
    store.available$.subscribe((available) => (this.storeIsUp = available));
  }

  check(): void {
    if (this.stopping)
      throw new Refusal('unavailable', 'The server is stopping. Send the same request again in a moment.');
    if (!this.storeIsUp) throw storeDown();
  }
}
