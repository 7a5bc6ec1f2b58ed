import { Log } from '../../../log/Entry.js';
import { useTable } from '../../../seat/table.js';
import { EntryButtons } from '../corrections/EntryButtons.js';
import { Rulings } from './Rulings.js';

/** The open rulings and the log, beside any tool from which the GM plays. */
export function Margin() {
  const { view } = useTable();
  return (
    <div className="margin pinned">
      <Rulings />
      <section aria-label="Log">
        <h2 className="eyebrow">Log</h2>
        <Log entries={view.log} controls={(entry) => <EntryButtons entry={entry} />} />
      </section>
    </div>
  );
}
