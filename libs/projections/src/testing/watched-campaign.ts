import { applyPatch } from 'rfc6902';
import { asSent } from '../../../rules/src/testing/random-play.js';
import { Campaign } from '../../../timeline/src/testing/campaign.js';
import { Feeds } from '../index.js';

export const SCREEN = { role: 'screen', id: 'screen', casters: [] } as const;

/** A campaign with seats connected: it keeps the bytes sent to each, and the view that each has built from them. */
export class WatchedCampaign extends Campaign {
  readonly frames: Record<string, string[]> = {};
  readonly views: Record<string, any> = {};
  private readonly feeds = new Feeds(this.timeline);

  watch(...viewers: any[]): this {
    for (const viewer of viewers) {
      const view = this.feeds.open(viewer);
      this.frames[viewer.id] = [JSON.stringify(view)];
      this.views[viewer.id] = asSent(view);
    }
    return this;
  }

  protected override commit(record: any) {
    super.commit(record);
    for (const { seats, patch } of this.feeds.refresh()) {
      for (const seat of seats) {
        this.frames[seat]!.push(JSON.stringify(patch));
        const failure = applyPatch(this.views[seat], asSent(patch)).find(Boolean);
        if (failure) throw failure;
      }
    }
    return record;
  }
}
