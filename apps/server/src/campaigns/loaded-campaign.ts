import { Refusal } from '@spellstream/protocol';
import type { Steps } from '@spellstream/timeline';
import pLimit, { type LimitFunction } from 'p-limit';
import type { CampaignStream } from '../log/campaign-stream.js';
import { toEvents } from '../log/encode.js';
import type { LogRecord } from '../log/records.js';
import { inSlices } from '../platform/time-slices.js';
import type { CampaignServices } from './campaign-services.js';
import type { Campaign } from './campaign.js';
import { HistoryCache } from './history-cache.js';
import { StreamFollower, unlessStoreIsDown } from './stream-follower.js';

/** What to store, if anything, and what to answer once it is durable. */
export interface Proposal<T> {
  readonly records: readonly LogRecord[];
  readonly answer: T;
}

/** It changes nothing, so it can be run again. */
export type Propose<T> = (campaign: Campaign) => Proposal<T> | Promise<Proposal<T>>;

const MOST_ATTEMPTS = 100;

class CorrectedMeanwhile extends Error {}

/** A campaign in memory. Whatever changes it takes its turn in one queue; reads do not. */
export class LoadedCampaign {
  /** While it has sockets, it stays in memory. */
  watchers = 0;
  lastUsed = performance.now();
  readonly follower: StreamFollower;
  private readonly history: HistoryCache;
  private readonly queue = pLimit(1);
  private readonly seatQueues = new Map<string, LimitFunction>();

  constructor(
    readonly campaign: Campaign,
    private readonly stream: CampaignStream,
    private readonly services: CampaignServices,
  ) {
    this.history = new HistoryCache(campaign, stream, services);
    this.follower = new StreamFollower(campaign, stream, this.history, services.log);
  }

  get busy(): boolean {
    return this.queue.activeCount + this.queue.pendingCount > 0;
  }

  /** A seat's commands wait here first, so that they keep their order and a flood of them waits behind itself. */
  queueOf(seat: string): LimitFunction {
    if (!this.seatQueues.has(seat)) this.seatQueues.set(seat, pLimit(1));
    return this.seatQueues.get(seat)!;
  }

  load(): Promise<void> {
    return this.queue(() => this.follower.open());
  }

  /** Resolves once the proposal is durable and the sockets have been told. `sender` is a seat's id. */
  async write<T>(sender: string, propose: Propose<T>): Promise<T> {
    const answer = await this.withHistory(() => this.queue(() => this.writeLoop(sender, propose)));
    if (answer instanceof Refusal) throw answer;
    return answer;
  }

  /** Decide, append, fold. If the stream has moved on, even a refusal may be out of date. */
  private async writeLoop<T>(sender: string, propose: Propose<T>): Promise<T | Refusal> {
    const { campaign, stream, follower, services } = this;
    services.readiness.check();
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      await follower.prepareToWrite();
      const { records, answer } = await proposalOrRefusal(propose, campaign);
      const events = toEvents(records, campaign.timeline.actions, sender);
      if (await follower.watch(stream.append(events))) {
        await follower.apply(records);
        return answer;
      }
      services.metrics.conflicts.inc();
      await follower.catchUp();
    }
    throw new Refusal(
      'unavailable',
      'The campaign is too busy on other servers. Send the same request again.',
    );
  }

  /** Looks at the latest that the store has; or, while it is down, at the latest that it gave. */
  async read<T>(look: (campaign: Campaign) => T | Promise<T>): Promise<T> {
    const { follower } = this;
    if (this.services.readiness.storeIsUp) await this.refresh().catch(unlessStoreIsDown);
    return this.withHistory(async () => {
      while (follower.applying) await follower.applying;
      follower.checkReadable();
      return look(this.campaign);
    });
  }

  /** A long read. Play goes on between its slices, and it starts again if the past is corrected. */
  async query<T>(job: (campaign: Campaign) => Steps<T>): Promise<T> {
    for (;;) {
      try {
        return await this.read((campaign) => {
          const corrections = campaign.timeline.actions.correctionCount;
          return inSlices(job(campaign), () => {
            if (campaign.timeline.actions.correctionCount !== corrections) throw new CorrectedMeanwhile();
          });
        });
      } catch (thrown) {
        if (!(thrown instanceof CorrectedMeanwhile)) throw thrown;
      }
    }
  }

  /** Takes in what was stored elsewhere, unless the stream is known here to that length. Never rejects. */
  async follow(length = Infinity): Promise<void> {
    const isNews = () => this.stream.length < length || this.follower.outOfStep;
    // By its turn, it may prove to be this server's own append.
    const catchUp = async () => isNews() && this.follower.catchUp();
    // After a failure it is out of step, and will be tried again; or unreadable, which has been logged.
    if (isNews()) await this.queue(catchUp).catch(() => undefined);
  }

  /** Waits for the writes under way. */
  drain(): Promise<void> {
    return this.queue(() => this.history.saving);
  }

  private async refresh(): Promise<void> {
    const { follower } = this;
    if (await follower.watch(this.stream.hasNews())) await this.queue(() => follower.catchUp());
  }

  private withHistory<T>(work: () => Promise<T>): Promise<T> {
    return this.follower.watch(this.history.withHistory(work));
  }
}

async function proposalOrRefusal<T>(propose: Propose<T>, campaign: Campaign): Promise<Proposal<T | Refusal>> {
  try {
    return await propose(campaign);
  } catch (thrown) {
    if (thrown instanceof Refusal) return { records: [], answer: thrown };
    throw thrown;
  }
}
