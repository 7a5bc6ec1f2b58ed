import type { RememberedSpell, RulesetInfo, Values } from '@spellstream/protocol';
import { useState } from 'react';
import { RealDiceSwitch } from '../dice/RealDiceSwitch.js';
import { FieldInputs } from '../forms/FieldInputs.js';
import {
  FormProblem,
  entriesFor,
  pickFields,
  valuesOf,
  type Entries,
  type FormFields,
} from '../forms/form-values.js';
import { useTable } from '../seat/table.js';
import { FormDialog } from '../ui/Dialog.js';
import { useLoaded } from '../ui/hooks.js';
import { OddsPanel, OddsRows } from './OddsPanel.js';

const NAME: FormFields = { spell: { kind: 'text', label: 'Spell' } };

interface CastDialogProps {
  id: string;
  ruleset: RulesetInfo;
  spell?: RememberedSpell;
}

export function CastDialog({ id, ruleset, spell }: CastDialogProps) {
  const { view, seat, api, status, submit, realDice } = useTable();
  const caster = view.casters[id];
  const fields = pickFields(
    ruleset.input,
    ({ gmOnly, tableRoll }) => seat.role === 'gm' || (!gmOnly && (!tableRoll || realDice !== null)),
  );
  const [name, setName] = useState<Entries>({ spell: spell?.name ?? '' });
  const [entries, setEntries] = useState(() => entriesFor(fields, spell?.input));
  const { input, problem } = read(fields, entries);
  const spellName = (name.spell as string).trim();

  const odds = useLoaded(
    input !== undefined &&
      status === 'live' &&
      (() => api.odds({ caster: id, spell: spellName || 'A spell', input })),
    [entries, spellName, view, status],
    60,
  );
  const instead = status === 'live' ? (problem ?? odds.error) : 'The odds need the server.';
  const shown = instead === undefined ? odds.value : undefined;

  return (
    <FormDialog
      title={spell ? `${caster?.name}: ${spell.name}` : `${caster?.name}: a new spell`}
      className="cast"
      verb="Cast"
      focusVerb={spell !== undefined}
      footer={<RealDiceSwitch />}
      onSubmit={() =>
        submit({
          type: 'CastSpell',
          caster: id,
          spell: valuesOf(NAME, name).spell as string,
          input: valuesOf(fields, entries),
        })
      }
    >
      {!spell && <FieldInputs fields={NAME} entries={name} onChange={setName} />}
      <FieldInputs fields={fields} entries={entries} onChange={setEntries} />
      <section className="odds" aria-label="Odds" aria-busy={odds.loading}>
        {shown && caster ? (
          <OddsPanel odds={shown} caster={caster} ruleset={ruleset} />
        ) : (
          <p className="hint">{instead ?? 'Counting the odds…'}</p>
        )}
      </section>

      {shown && <OddsRows odds={shown} ruleset={ruleset} />}
    </FormDialog>
  );
}

function read(fields: FormFields, entries: Entries): { input?: Values; problem?: string } {
  try {
    return { input: valuesOf(fields, entries) };
  } catch (thrown) {
    if (thrown instanceof FormProblem) return { problem: thrown.message };
    throw thrown;
  }
}
