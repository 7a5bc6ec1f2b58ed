import { Refusal } from '@spellstream/protocol';
import type { Campaign } from '../campaigns/campaign.js';
import type { LiveCampaign, Proposal } from '../campaigns/live-campaign.js';
import type { Seat } from '../campaigns/seating.js';

export const deadLink = (): Refusal =>
  new Refusal('unauthorized', 'This link is not valid, or no longer is. Ask the GM for a new one.');

/** A way into one campaign. It is checked again when its turn comes, since a link can be revoked meanwhile. */
export class Pass<Holder = Seat> {
  constructor(
    readonly live: LiveCampaign,
    private readonly identify: (campaign: Campaign) => Holder | undefined,
  ) {}

  get holder(): Holder {
    const holder = this.identify(this.live.campaign);
    if (holder === undefined) throw deadLink();
    return holder;
  }

  read<T>(look: (campaign: Campaign, holder: Holder) => T | Promise<T>): Promise<T> {
    return this.live.read((campaign) => look(campaign, this.holder));
  }

  write<T>(propose: (campaign: Campaign, holder: Holder) => Proposal<T> | Promise<Proposal<T>>): Promise<T> {
    return this.live.write((campaign) => propose(campaign, this.holder));
  }
}
