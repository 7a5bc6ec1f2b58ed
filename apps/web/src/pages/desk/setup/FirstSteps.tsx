import { SCREEN_SEAT, plural } from '@spellstream/protocol';
import { clsx } from 'clsx';
import { useState } from 'react';
import { RulesButton } from '../../../rules-page/RulesButton.js';
import { useCampaign } from '../../../seat/campaign.js';
import { readStored, writeStored } from '../../../seat/storage.js';
import { useView } from '../../../seat/view.js';
import { useOpen } from '../../../ui/Dialog.js';
import { Problem } from '../../../ui/Notice.js';
import { goToTab } from '../../../ui/use-tab.js';
import { useTask } from '../../../ui/use-task.js';
import { InviteDialog } from '../seats/Joining.js';
import { LinkDialog } from '../seats/LinkDialog.js';
import { AddCasterDialog } from '../table/AddCasterDialog.js';
import { useRoster } from '../use-roster.js';
import { ChooseRulesetsDialog } from './ChooseRulesetsDialog.js';
import { RulesetChoice } from './RulesetChoice.js';
import { useOffered } from './use-offered.js';
import styles from './FirstSteps.module.css';

/** A new campaign's question, then its steps. They stay until a player has a seat, or the GM puts them away. */
export function FirstSteps() {
  const { seat, send } = useCampaign();
  const isEmpty = useView(({ casters }) => Object.keys(casters).length === 0);
  const hasChosen = useView(({ chosenRulesets }) => chosenRulesets !== undefined);
  const hasPlayers = useRoster().seats.some(({ role }) => role === 'player');
  const { ours } = useOffered();
  const key = `first-steps.${seat.campaign.id}`;
  const [isAway, setAway] = useState(() => readStored(key, false));
  function putAway(): void {
    writeStored(key, true);
    setAway(true);
  }
  if (!isEmpty && (!hasChosen || hasPlayers || isAway)) return null;
  if (ours.length > 0) return <Steps onDone={isEmpty ? undefined : putAway} />;
  return (
    <section className={clsx('panel stack', styles.first)} aria-label="What does your table play?">
      <h2>What does your table play?</h2>
      <p>Pick the nearest. You can add others, or change your mind, at any time.</p>
      <RulesetChoice chosen={[]} onChange={(rulesets) => void send({ type: 'ChooseRulesets', rulesets })} />
      <div>
        <button onClick={() => goToTab('rulesets')}>None of these: write our own</button>
      </div>
    </section>
  );
}

function Steps({ onDone }: { onDone?: () => void }) {
  const { api } = useCampaign();
  const open = useOpen();
  const task = useTask();
  const { ours } = useOffered();
  const { joinLink } = useRoster();
  const saved = useView(({ tables = {} }) => Object.values(tables));
  const invite = () =>
    task.run(async () => {
      if (!joinLink) await api.setJoining({ open: true });
      open(<InviteDialog />);
    });
  return (
    <section className={clsx('panel stack', styles.first)} aria-label="Lay the table">
      <div className="row">
        <h2 className="grows">Lay the table</h2>
        {onDone && (
          <button className="small quiet" onClick={onDone}>
            Put this away
          </button>
        )}
      </div>
      <ol>
        <li>
          <span>
            You play <bdi>{new Intl.ListFormat('en-GB').format(ours.map(({ name }) => name))}</bdi>.
          </span>
          <button className="small" onClick={() => open(<ChooseRulesetsDialog />)}>
            Change
          </button>
          {ours.length === 1 && <RulesButton ruleset={ours[0]!} />}
        </li>
        <li>
          <span>Each player who works magic needs a caster.</span>
          <button className={clsx('small', !onDone && 'primary')} onClick={() => open(<AddCasterDialog />)}>
            {onDone ? 'Add another' : 'Add the first'}
          </button>
        </li>
        {ours.some(({ tables }) => tables.length > 0) && (
          <li>
            <span>If you like, use your book’s tables.</span>
            {ours
              .flatMap(({ tables }) => tables)
              .map(({ id, name }) => {
                const own = saved.find(({ replaces }) => replaces === id);
                return own ? (
                  <span key={id} className="tag on">
                    <bdi>{name}</bdi>: yours, {plural(own.rowCount, 'row')}
                  </span>
                ) : (
                  <button key={id} className="small" onClick={() => goToTab('roll-tables', { replaces: id })}>
                    Paste <bdi>{name}</bdi>
                  </button>
                );
              })}
          </li>
        )}
        <li>
          <span>Players scan a code and pick their caster.</span>
          <button className={clsx('small', onDone && 'primary')} onClick={invite}>
            Show the code
          </button>
          <button className="small" onClick={() => open(<LinkDialog id={SCREEN_SEAT} />)}>
            Set up a TV
          </button>
        </li>
      </ol>
      <Problem>{task.error}</Problem>
    </section>
  );
}
