import type { Flag } from '@spellstream/protocol';
import { nameOf, useTable } from '../../seat/table.js';
import { useOpen } from '../../ui/Dialog.js';
import { Problem } from '../../ui/Notice.js';
import { useLoaded, useTask } from '../../ui/hooks.js';
import { AmendDialog } from './corrections/AmendDialog.js';
import { useCorrect } from './corrections/use-correct.js';
import { useRoster } from './use-roster.js';

/** What waits on the GM, whichever tool is open. */
export function Attention() {
  const { api, view } = useTable();
  const { claims, flags, recap, seats } = useRoster();
  const task = useTask();
  return (
    <section className="attention" aria-label="Needs you" aria-live="polite">
      {claims.map(({ id, name, caster }) => (
        <div className="call" key={id}>
          <p>
            <strong>{name === nameOf(view, caster) ? 'Someone' : name}</strong> asks to play{' '}
            <strong>{nameOf(view, caster)}</strong>, who already has a seat.
          </p>
          <button className="primary" onClick={() => task.run(() => api.answerClaim(id, true))}>
            Approve
          </button>
          <button onClick={() => task.run(() => api.answerClaim(id, false))}>Refuse</button>
        </div>
      ))}
      {flags.map((flag) => (
        <Flagged key={flag.action} flag={flag} by={seats.find(({ id }) => id === flag.seat)?.name} />
      ))}
      {recap && (
        <div className="call">
          <p>The table screen is showing the past.</p>
          <button onClick={() => task.run(api.endRecap)}>End the recap</button>
        </div>
      )}
      <Problem>{task.error}</Problem>
    </section>
  );
}

function Flagged({ flag: { action }, by = 'A player' }: { flag: Flag; by?: string }) {
  const { api } = useTable();
  const open = useOpen();
  const correct = useCorrect();
  const task = useTask();
  const { value: entry } = useLoaded(() => api.action(action), [action]);
  const clear = () => task.run(() => api.clearFlag(action));
  const edit = () => open(<AmendDialog action={action} onDone={clear} />);
  return (
    <div className="call">
      <p>
        <strong>{by}</strong> says that this was a mistake: <em>{entry?.lines[0]?.text}</em>
      </p>
      <Problem>{task.error}</Problem>
      {entry && !entry.struck && (
        <>
          <button className="primary" onClick={edit}>
            Edit it
          </button>
          <button
            onClick={() => correct.tap({ type: 'Undo', action }, { about: entry, onDone: clear, edit })}
          >
            Undo it
          </button>
        </>
      )}
      <button onClick={clear}>Let it stand</button>
    </div>
  );
}
