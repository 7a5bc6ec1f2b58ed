import { useEffect, useState } from 'react';
import { Party } from '../../../casters/Party.js';
import { Log } from '../../../log/Entry.js';
import { GameClock } from '../../../seat/GameClock.js';
import { TableContext, useTable } from '../../../seat/table.js';
import { Problem } from '../../../ui/Notice.js';
import { useLoaded, useTask } from '../../../ui/hooks.js';
import { useRoster } from '../use-roster.js';

/** The server gives the last step for any that is past it. */
const LATEST = 999_999_999;
const PACE = { desk: 1200, recap: 4500 };

export function ReplayTool() {
  const table = useTable();
  const { api, view } = table;
  const { seats, recap } = useRoster();
  const [wanted, setWanted] = useState(LATEST);
  const [as, setAs] = useState(table.seat.id);
  const [playing, setPlaying] = useState(false);
  const { value: frame, error, loading } = useLoaded(() => api.replay(wanted, as), [wanted, as, view], 40);
  const steps = frame?.steps ?? 0;
  const step = Math.min(wanted, steps);
  const shownStep = frame?.step;
  const start = useTask();
  const sync = useLoaded(
    recap && shownStep !== undefined && wanted !== LATEST && (() => api.showRecap(shownStep)),
    [shownStep],
  );

  const running = playing && step < steps;
  useEffect(() => {
    if (!running || loading) return;
    const timer = setTimeout(
      () => {
        setWanted(step + 1);
        setPlaying(step + 1 < steps);
      },
      recap ? PACE.recap : PACE.desk,
    );
    return () => clearTimeout(timer);
  }, [running, loading, step, steps, recap]);

  function goTo(next: number): void {
    setPlaying(false);
    setWanted(Math.min(Math.max(next, 0), steps));
  }
  function playOrPause(): void {
    if (!running && step === steps) setWanted(0);
    setPlaying(!running);
  }

  if (!frame) return <Problem>{error}</Problem>;
  return (
    <TableContext value={{ ...table, view: frame.view }}>
      <section className="panel stack replay" aria-label="Replay">
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={`Action ${step} of ${steps}`}
          min={0}
          max={steps}
          value={step}
          onChange={({ target }) => goTo(target.valueAsNumber)}
        />
        <div className="row spread">
          <div className="joined">
            <button onClick={() => goTo(step - 1)}>Step back</button>
            <button onClick={playOrPause}>{running ? 'Pause' : 'Play'}</button>
            <button onClick={() => goTo(step + 1)}>Step on</button>
          </div>
          <p className="hint">
            Action {step} of {steps}
          </p>
          <GameClock />
          <div className="row">
            <label htmlFor="view-as">View as</label>
            <select id="view-as" value={as} onChange={({ target }) => setAs(target.value)}>
              {seats.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </div>
          {!recap && (
            <button onClick={() => start.run(() => api.showRecap(step))}>Show on the table screen</button>
          )}
        </div>
        <Problem>{error ?? start.error ?? sync.error}</Problem>
      </section>
      <div className="beside-log" aria-busy={loading}>
        <div className="board">
          <Party />
        </div>
        <section className="margin" aria-label="Log">
          <h2 className="eyebrow">Up to this moment</h2>
          <Log entries={frame.view.log.slice(-8)} />
        </section>
      </div>
    </TableContext>
  );
}
