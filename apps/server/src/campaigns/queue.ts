/** Runs work one piece at a time, in order. Every cast passes through, and p-limit costs it several promises more. */
export class Queue {
  private unfinished = 0;
  private last = Promise.resolve();
  private readonly finished = (): void => void this.unfinished--;

  get busy(): boolean {
    return this.unfinished > 0;
  }

  run<T>(work: () => T | Promise<T>): Promise<T> {
    this.unfinished++;
    const result = this.last.then(work);
    this.last = result.then(this.finished, this.finished);
    return result;
  }
}
