import { LIMITS, plural, type ImportedTable } from '@spellstream/protocol';
import { useMemo } from 'react';
import { useTable } from '../seat/table.js';
import { shelfOf } from './draft-shelf.js';
import { draftOf, type TableDraft } from './draft.js';
import { Findings } from './Findings.js';
import { review } from './review.js';
import { detailFields, rowChoices } from './row-fields.js';
import { RowList } from './RowList.js';
import { useSave } from './use-save.js';

interface ImportPreviewProps {
  id: string;
  table: ImportedTable;
  onChange: (part: Partial<ImportedTable>) => void;
  onEdit: (draft: TableDraft) => void;
  onOpen: (id: string) => void;
}

export function ImportPreview({ id, table, onChange, onEdit, onOpen }: ImportPreviewProps) {
  const { catalogue, view, seat } = useTable();
  const { name, die, rows, notes, suggestedDie } = table;
  const choices = rowChoices(catalogue, view.tables, { id });
  const fields = detailFields(choices);
  const { save, busy, refused } = useSave(fields);
  const { chances, findings } = useMemo(() => review(die, rows), [die, rows]);
  const shelf = shelfOf(seat.campaign.id);
  const begun = shelf.get(id);
  const isSaved = view.tables?.[id] !== undefined;
  const needsWork = findings.length > 0 || begun !== undefined;

  function edit(): void {
    const draft = begun ?? draftOf(id, table, fields);
    shelf.put(id, draft);
    onEdit(draft);
  }

  return (
    <section className="stack" aria-label="Preview">
      <div className="row">
        <input
          className="grows"
          aria-label="Name"
          maxLength={LIMITS.nameLength}
          disabled={isSaved || begun !== undefined}
          value={name}
          onChange={({ target }) => onChange({ name: target.value })}
        />
        <span className="hint">
          {die}, {plural(rows.length, 'row')}
        </span>
        {isSaved ? (
          <button onClick={() => onOpen(id)}>Saved. Open it</button>
        ) : (
          <button className={needsWork ? 'primary' : undefined} onClick={edit}>
            {begun ? 'Go on editing' : needsWork ? 'Mend it in the editor' : 'Edit first'}
          </button>
        )}
        {!isSaved && !needsWork && (
          <button
            className="primary"
            aria-disabled={busy}
            onClick={() => void save(draftOf(id, table, fields))}
          >
            {busy ? 'Saving…' : 'Save the table'}
          </button>
        )}
      </div>
      {suggestedDie && suggestedDie !== die && !isSaved && !begun && (
        <div className="call">
          <p>
            The file says {die}, but its rows fit a {suggestedDie} exactly.
          </p>
          <button onClick={() => onChange({ die: suggestedDie })}>Use a {suggestedDie}</button>
        </div>
      )}
      {!isSaved && <Findings title="Not saved" findings={refused?.findings ?? []} urgent />}
      {!isSaved && <Findings title="To mend before saving" findings={findings} />}
      {notes.length > 0 && (
        <section className="findings reading-notes" aria-label="How it was read">
          <strong>How it was read</strong>
          <ul tabIndex={0}>
            {notes.map((note, i) => (
              <li key={i}>{note}</li>
            ))}
          </ul>
        </section>
      )}
      <RowList
        {...{ die, chances, choices }}
        rows={rows.map(({ min, max, ...words }) => ({
          min: min ?? undefined,
          max: max ?? undefined,
          ...words,
        }))}
      />
    </section>
  );
}
