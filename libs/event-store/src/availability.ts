import { BehaviorSubject } from 'rxjs';
import { reasonOf, type StoreLog } from './log.js';

/** Whether a store can take writes. An outage is logged once, however many calls meet it. */
export class Availability {
  private readonly subject: BehaviorSubject<boolean>;
  private outageLogged = false;

  constructor(
    initially: boolean,
    private readonly log: StoreLog,
  ) {
    this.subject = new BehaviorSubject(initially);
  }

  get now(): boolean {
    return this.subject.value;
  }

  get changes$() {
    return this.subject.asObservable();
  }

  up(): void {
    if (this.now) return;
    if (this.outageLogged) this.log.info({}, 'The store is available again');
    this.outageLogged = false;
    this.subject.next(true);
  }

  down(cause: unknown): void {
    if (!this.outageLogged) this.log.warn({ reason: reasonOf(cause) }, 'The store is unavailable');
    this.outageLogged = true;
    if (this.now) this.subject.next(false);
  }

  close(): void {
    this.subject.complete();
  }
}
