import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import type { Committed, LiveCampaign } from '../campaigns/live-campaign.js';
import { Links } from '../links/links.service.js';
import { LOG } from '../platform/tokens.js';
import { Room } from './room.js';
import { Sidelines } from './sidelines.js';

export interface Table {
  readonly room: Room;
  readonly sidelines: Sidelines;
}

/** Joins each campaign's committed changes to its sockets. A table leaves memory with its campaign. */
@Injectable()
export class Tables {
  private readonly tables = new WeakMap<LiveCampaign, Table>();

  constructor(
    private readonly links: Links,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  of(live: LiveCampaign): Table {
    return this.tables.get(live) ?? this.lay(live);
  }

  private lay(live: LiveCampaign): Table {
    const room = new Room(live);
    const sidelines = new Sidelines(live.campaign, room, this.links);
    const next = (committed: Committed): void => {
      try {
        room.deliver(committed);
        if (committed.has('correction')) sidelines.afterCorrection();
        else if (committed.has('fact')) sidelines.update();
      } catch (err) {
        this.log.error({ campaign: live.campaign.id, err }, 'A change could not be sent to the table');
        room.dropEveryone();
      }
    };
    live.committed$.subscribe({ next, complete: () => room.dropEveryone() });
    this.tables.set(live, { room, sidelines });
    return { room, sidelines };
  }
}
