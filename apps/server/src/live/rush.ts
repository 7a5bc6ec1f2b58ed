/** Enough to keep the processor's caches warm, and few enough to give the disk something to do meanwhile. */
const MOST_TOGETHER = 32;

type Job = (inRush: boolean) => void;

/**
 * Runs jobs in order: a lone one at once, and those on its heels together, a moment later. The same work
 * done for many tables in a row costs far less than when each is parted from the next by a system call.
 */
export class Rush {
  private waiting?: Job[];

  constructor(private readonly inAMoment: (run: () => void) => unknown) {}

  add(job: Job): void {
    if (this.waiting) {
      if (this.waiting.push(job) === MOST_TOGETHER) this.runWaiting();
      return;
    }
    this.waiting = [];
    this.inAMoment(() => {
      this.runWaiting();
      this.waiting = undefined;
    });
    job(false);
  }

  private runWaiting(): void {
    for (let job; (job = this.waiting?.shift());) job(true);
  }
}
