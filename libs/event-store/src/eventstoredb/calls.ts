import type { Readable } from 'node:stream';
import type { RecordedEvent, ResolvedEvent } from '@eventstore/db-client';
import { Observable } from 'rxjs';

export type Signal = 'confirmation' | 'caughtUp' | 'checkpoint';
export type Message = RecordedEvent | Signal;

type Call = Readable & ({ cancel(): Promise<void> } | { unsubscribe(): Promise<void> });

export const isEvent = (message: Message): message is RecordedEvent => typeof message !== 'string';

/** A read or a subscription, with its signals in order among its events. Unsubscribing frees the call. */
export function messagesOf(start: (checkpointReached: () => void) => Call): Observable<Message> {
  return new Observable((subscriber) => {
    const call = start(() => subscriber.next('checkpoint'));
    // This listener outlives the subscriber: a late error with none would end the process.
    call.on('error', (error) => subscriber.error(error));
    call.on('data', ({ event }: ResolvedEvent) => event && subscriber.next(event));
    call.on('end', () => subscriber.complete());
    call.on('confirmation', () => subscriber.next('confirmation'));
    call.on('caughtUp', () => {
      // The signal overtakes buffered events, and each read() hands one to the listener above.
      while (call.read() !== null);
      subscriber.next('caughtUp');
    });
    // Cancelling rejects if the call never began, which the error listener has reported already.
    return () => void ('cancel' in call ? call.cancel() : call.unsubscribe()).catch(() => undefined);
  });
}
