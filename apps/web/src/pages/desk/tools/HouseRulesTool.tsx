import { useState } from 'react';
import { houseFields } from '../../../forms/command-fields.js';
import { FieldInputs } from '../../../forms/FieldInputs.js';
import { FormProblem, changesOf, entriesFor, type Entries } from '../../../forms/form-values.js';
import { useTable } from '../../../seat/table.js';
import { Problem } from '../../../ui/Notice.js';
import { useTask } from '../../../ui/hooks.js';

export function HouseRulesTool() {
  const { house } = useTable().view;
  // An undo, or a save, starts the form afresh.
  return <HouseRules key={JSON.stringify(house)} />;
}

function HouseRules() {
  const { catalogue, view, submit } = useTable();
  const fields = houseFields(catalogue);
  const [entries, setEntries] = useState<Entries>(() => entriesFor(fields, view.house));
  const task = useTask();
  async function save(): Promise<void> {
    const rules = changesOf(fields, view.house, entries);
    if (Object.keys(rules).length === 0) throw new FormProblem('Nothing has been changed.');
    await submit({ type: 'SetHouseRules', rules });
  }
  const groups = [{ name: 'Every ruleset', house: catalogue.house }, ...catalogue.rulesets];
  return (
    <form
      className="stack"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        task.run(save);
      }}
    >
      <div className="row spread">
        <p className="hint">A change applies from now on, and leaves the past alone.</p>
        <Problem>{task.error}</Problem>
        <button className="primary">Save house rules</button>
      </div>
      <div className="panels">
        {groups
          .filter(({ house }) => Object.keys(house).length > 0)
          .map(({ name, house }) => (
            <section key={name} className="panel stack">
              <h2>{name}</h2>
              <FieldInputs fields={house} entries={entries} onChange={setEntries} />
            </section>
          ))}
      </div>
    </form>
  );
}
