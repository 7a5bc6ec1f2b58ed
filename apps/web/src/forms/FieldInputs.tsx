import type { ListField, MapField } from '@spellstream/protocol';
import {
  entriesFor,
  entryFor,
  same,
  type Entries,
  type Entry,
  type FormField,
  type FormFields,
  type Pair,
} from './form-values.js';
import { SimpleInput } from './SimpleInput.js';

interface Props<Declared, Held> {
  field: Declared;
  entry: Held;
  onChange: (entry: Held) => void;
}

interface FieldInputsProps {
  fields: FormFields;
  entries: Entries;
  onChange: (entries: Entries) => void;
}

/** A form's inputs, drawn from its declaration. */
export function FieldInputs({ fields, entries, onChange }: FieldInputsProps) {
  const all = Object.entries(fields);
  const folded = all.filter(([, { advanced }]) => advanced);
  const filled = folded.filter(([name, field]) => !same(entries[name] ?? entryFor(field), entryFor(field)));
  const input = ([name, field]: [string, FormField]) => (
    <FieldInput
      key={name}
      field={field}
      entry={entries[name] ?? entryFor(field)}
      onChange={(entry) => onChange({ ...entries, [name]: entry })}
    />
  );
  return (
    <div className="fields">
      {all.filter((one) => !folded.includes(one)).map(input)}
      {folded.length > 0 && (
        <details className="wide">
          <summary>
            More{filled.length > 0 && `: ${filled.map(([, { label }]) => label).join(' · ')}`}
          </summary>
          <div className="fields">{folded.map(input)}</div>
        </details>
      )}
    </div>
  );
}

function FieldInput({ field, entry, onChange }: Props<FormField, Entry>) {
  if (field.kind !== 'group' && field.kind !== 'map' && field.kind !== 'list')
    return <SimpleInput field={field} entry={entry} onChange={onChange} />;
  return (
    <fieldset className="wide nested">
      <legend>{field.label}</legend>
      {field.hint && <p className="hint">{field.hint}</p>}
      {field.kind === 'map' && <MapRows field={field} entry={entry as Pair[]} onChange={onChange} />}
      {field.kind === 'list' && <ListItems field={field} entry={entry as Entries[]} onChange={onChange} />}
      {field.kind === 'group' && field.presets && (
        <div className="row">
          {field.presets.map(({ label, value }) => (
            <button
              key={label}
              type="button"
              className="small"
              aria-pressed={same(entry, entryFor(field, value))}
              onClick={() => onChange(entryFor(field, value))}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      {field.kind === 'group' && (
        <FieldInputs fields={field.fields} entries={entry as Entries} onChange={onChange} />
      )}
    </fieldset>
  );
}

const Remove = ({ what, onClick }: { what: string; onClick: () => void }) => (
  <button type="button" className="quiet close" aria-label={`Remove ${what}`} onClick={onClick}>
    ×
  </button>
);

const Add = ({ what, onClick }: { what: string; onClick: () => void }) => (
  <button type="button" className="small add" onClick={onClick}>
    Add {what.toLowerCase()}
  </button>
);

function MapRows({ field: { keyLabel, valueLabel }, entry, onChange }: Props<MapField, readonly Pair[]>) {
  return (
    <>
      {entry.map(([name, amount], i) => (
        <div className="pair" key={i}>
          <input
            aria-label={`${keyLabel} ${i + 1}`}
            placeholder={keyLabel}
            value={name}
            onChange={({ target }) => onChange(entry.with(i, [target.value, amount]))}
          />
          <input
            aria-label={`${valueLabel} ${i + 1}`}
            placeholder={valueLabel}
            inputMode="numeric"
            value={amount}
            onChange={({ target }) => onChange(entry.with(i, [name, target.value]))}
          />
          <Remove what={`${keyLabel} ${i + 1}`} onClick={() => onChange(entry.toSpliced(i, 1))} />
        </div>
      ))}
      <Add what={keyLabel} onClick={() => onChange([...entry, ['', '']])} />
    </>
  );
}

function ListItems({ field, entry, onChange }: Props<ListField, readonly Entries[]>) {
  return (
    <>
      {entry.map((item, i) => (
        <div className="item" role="group" aria-label={`${field.itemLabel} ${i + 1}`} key={i}>
          <FieldInputs
            fields={field.fields}
            entries={item}
            onChange={(next) => onChange(entry.with(i, next))}
          />
          <Remove what={`${field.itemLabel} ${i + 1}`} onClick={() => onChange(entry.toSpliced(i, 1))} />
        </div>
      ))}
      {entry.length < field.maxItems && (
        <Add what={field.itemLabel} onClick={() => onChange([...entry, entriesFor(field.fields)])} />
      )}
    </>
  );
}
