import { randomId } from '@spellstream/client';
import { MAX_TABLE_FILE_BYTES, plural, type ImportedTable } from '@spellstream/protocol';
import { useId, useState } from 'react';
import { FormProblem } from '../forms/form-values.js';
import { useTable } from '../seat/table.js';
import { Problem } from '../ui/Notice.js';
import { useTask } from '../ui/hooks.js';
import type { TableDraft } from './draft.js';
import { ImportPreview } from './ImportPreview.js';

/** Each table found gets its id at once, so that saving it twice does not make two. */
type Found = ImportedTable & { id: string };

interface ImportPaneProps {
  onEdit: (draft: TableDraft) => void;
  onOpen: (id: string) => void;
  onClose: () => void;
}

export function ImportPane({ onClose, ...next }: ImportPaneProps) {
  const { api, view } = useTable();
  const [pasted, setPasted] = useState('');
  const [found, setFound] = useState<readonly Found[]>([]);
  const [current, setCurrent] = useState(0);
  const task = useTask();
  const id = useId();

  function read(file: Blob, name?: string): void {
    if (task.busy) return;
    task.run(async () => {
      setFound([]);
      if (file.size > MAX_TABLE_FILE_BYTES)
        throw new FormProblem(`That is larger than the limit of ${MAX_TABLE_FILE_BYTES / 2 ** 20} MB.`);
      const tables = await api.readTables(file, name);
      setFound(tables.map((table) => ({ ...table, id: randomId() })));
      setCurrent(0);
    });
  }

  const table = found[current];
  return (
    <section className="stack" aria-label="Import a table">
      <div className="row">
        <button className="quiet" onClick={onClose}>
          ← All tables
        </button>
        <h2>Import a table</h2>
      </div>
      <div className="panel stack">
        <div className="field">
          <label htmlFor={id}>Paste from a spreadsheet, a forum, a PDF, Markdown or Foundry</label>
          <textarea
            id={id}
            rows={table ? 2 : 8}
            placeholder={'1–3  Sparks\n4–5  Smoke\n6  Frogs'}
            value={pasted}
            onChange={({ target }) => setPasted(target.value)}
          />
        </div>
        <div className="row spread">
          <button aria-disabled={task.busy} onClick={() => read(new Blob([pasted]))}>
            {task.busy ? 'Reading…' : 'Read the text'}
          </button>
          <label className="button file-button">
            Or choose a file
            <input
              type="file"
              className="unseen"
              onChange={({ target }) => {
                const [file] = target.files ?? [];
                if (file) read(file, file.name);
                // Otherwise choosing the same file again, once mended, would do nothing.
                target.value = '';
              }}
            />
          </label>
        </div>
        <Problem>{task.error}</Problem>
      </div>
      {found.length > 1 && (
        <div className="row" role="group" aria-label="Tables found">
          <span className="hint">{plural(found.length, 'table')} found:</span>
          {found.map(({ id, name, rows }, i) => (
            <button key={id} className="small" aria-pressed={i === current} onClick={() => setCurrent(i)}>
              {name} <span className="hint">{view.tables?.[id] ? 'saved' : plural(rows.length, 'row')}</span>
            </button>
          ))}
        </div>
      )}
      {table && (
        <ImportPreview
          key={table.id}
          {...next}
          id={table.id}
          table={table}
          onChange={(part) => setFound(found.with(current, { ...table, ...part }))}
        />
      )}
    </section>
  );
}
