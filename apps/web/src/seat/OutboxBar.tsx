import type { OutboxEntry } from '@spellstream/client';
import { useEffect, useState } from 'react';
import { useObservable } from '../ui/hooks.js';
import { commandLabel } from './command-label.js';
import { useTable } from './table.js';
import { useCorrected } from './use-corrected.js';

const SAVED_SHOWS_FOR = 2500;
/** Its sender may not know what it reached, and needs time to read that. */
const UNDO_SHOWS_FOR = 8000;
const OPENED_AT = Date.now();

const idOf = ({ command }: OutboxEntry): string => command.id;
const timeOf = (at: number): string =>
  new Date(at).toLocaleString(undefined, { weekday: 'short', hour: 'numeric', minute: '2-digit' });

/** Says of every command whether it is pending, saved or refused. */
export function OutboxBar() {
  const { connection } = useTable();
  const entries = useObservable(connection.outbox$) ?? [];

  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const latest = entries.at(-1);
  const saved = latest?.state === 'saved' ? idOf(latest) : undefined;
  const showsFor =
    latest && ['Undo', 'Redo'].includes(latest.command.type) ? UNDO_SHOWS_FOR : SAVED_SHOWS_FOR;

  useEffect(() => {
    if (!saved) return;
    const timer = setTimeout(() => setDismissed((ids) => [...ids.slice(-40), saved]), showsFor);
    return () => clearTimeout(timer);
  }, [saved, showsFor]);

  // A refusal stays until it is dismissed, or its sender has seen it and sent something else.
  const newest = latest && idOf(latest);
  const [seen, setSeen] = useState(newest);
  if (seen !== newest) {
    setSeen(newest);
    const answered = entries.filter((entry) => entry !== latest && entry.state === 'refused');
    setDismissed([...dismissed.slice(-40), ...answered.map(idOf)]);
  }

  // A question for dice or for a yes is asked in its own dialog, unless a reload came between.
  const isQuestion = ({ error, at }: OutboxEntry) => error?.code.startsWith('needs-') && at > OPENED_AT;
  const shown = entries.filter(
    (entry) =>
      !dismissed.includes(idOf(entry)) && !isQuestion(entry) && (entry.state !== 'saved' || entry === latest),
  );
  return (
    <div className="outbox" role="status" aria-label="Outbox" aria-atomic="false">
      {shown.map((entry) => (
        <Slip key={idOf(entry)} entry={entry} dismiss={() => setDismissed([...dismissed, idOf(entry)])} />
      ))}
    </div>
  );
}

function Slip({ entry, dismiss }: { entry: OutboxEntry; dismiss: () => void }) {
  const { connection, view } = useTable();
  const { command, state, error, at } = entry;
  const label = commandLabel(command, view);
  const corrected = useCorrected(entry);
  if (state === 'held') {
    return (
      <div className="slip held">
        <p>
          <strong>Still send {label}?</strong> It has waited since {timeOf(at)}.
        </p>
        <button onClick={() => connection.discard(command.id)}>Discard</button>
        <button className="primary" onClick={() => connection.release(command.id)}>
          Send it
        </button>
      </div>
    );
  }
  return (
    <div className={`slip ${state}`}>
      <p>
        <strong>{{ pending: 'Pending', saved: 'Saved', refused: 'Refused' }[state]}:</strong> {label}
        {corrected && ` ${corrected}`}
        {error &&
          `. ${error.code.startsWith('needs-') ? 'It was left unfinished. Do it again.' : error.message}`}
      </p>
      {error && <button onClick={dismiss}>Dismiss</button>}
    </div>
  );
}
