import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@spellstream/event-store';
import { GM_SEAT, SCREEN_SEAT, linkTo, type CampaignKeys } from '@spellstream/protocol';
import type { Logger } from 'pino';
import { randomId } from '../campaigns/secrets.js';
import { Links } from '../links/links.service.js';
import { inBatches } from '../log/batches.js';
import { Journal } from '../log/journal.js';
import { fact, type LogRecord } from '../log/records.js';
import { Readiness } from '../platform/readiness.js';
import { LOG, STORE } from '../platform/tokens.js';
import { newToken, seatWithLink } from '../seats/seat-records.js';

/** What a new campaign starts from: nothing, the demo, or an export. */
export interface Foundation {
  readonly name: string;
  readonly secret: string;
  readonly records: readonly LogRecord[];
}

@Injectable()
export class Founder {
  constructor(
    @Inject(STORE) private readonly store: EventStore,
    @Inject(LOG) private readonly log: Logger,
    private readonly links: Links,
    private readonly readiness: Readiness,
  ) {}

  /** It may take many appends. The campaign exists only once the last is stored. */
  async found({ name, secret, records }: Foundation): Promise<CampaignKeys> {
    const [id, gm, screen] = [randomId(), newToken(), newToken()];
    const journal = new Journal(this.store, id);
    const all = [
      fact({ type: 'SecretChosen', secret }),
      ...seatWithLink({ seat: GM_SEAT, role: 'gm', name: 'GM', casters: [] }, gm.tokenHash),
      ...seatWithLink(
        { seat: SCREEN_SEAT, role: 'screen', name: 'Table screen', casters: [] },
        screen.tokenHash,
      ),
      ...records,
      fact({ type: 'CampaignCreated', name }),
    ];
    for (const batch of inBatches(all)) {
      this.readiness.check();
      if (!(await journal.append(batch))) throw new Error(`The new campaign ${id} has another writer.`);
    }
    this.log.info({ campaign: id, records: records.length }, 'A campaign was made');
    const [origin] = this.links.origins;
    return {
      id,
      gmToken: gm.token,
      screenToken: screen.token,
      gmLink: linkTo(origin, 'desk', gm.token, id),
      screenLink: linkTo(origin, 'screen', screen.token, id),
    };
  }
}
