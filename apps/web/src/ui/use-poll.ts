import { Refusal } from '@spellstream/protocol';
import { useEffect, useState } from 'react';
import { useLoaded } from './hooks.js';

/** For pages without a socket: asks again and again, until the token is refused. */
export function usePoll<T>(load: () => Promise<T>, every: number) {
  const [round, setRound] = useState(0);
  const [refused, setRefused] = useState(false);
  const loaded = useLoaded(
    () =>
      load().catch((thrown: unknown) => {
        if (
          thrown instanceof Refusal &&
          ['unauthorized', 'forbidden', 'not-found'].includes(thrown.error.code)
        )
          setRefused(true);
        throw thrown;
      }),
    [round],
  );
  useEffect(() => {
    if (refused || loaded.loading) return;
    const timer = setTimeout(() => setRound((last) => last + 1), every);
    return () => clearTimeout(timer);
  }, [refused, loaded, every]);
  return { ...loaded, refused, again: () => setRound((last) => last + 1) };
}
