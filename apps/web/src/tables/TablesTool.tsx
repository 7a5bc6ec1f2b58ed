import { useEffect, useState } from 'react';
import { Margin } from '../pages/desk/table/Margin.js';
import type { TableDraft } from './draft.js';
import { ImportPane } from './ImportPane.js';
import { TableEditor } from './TableEditor.js';
import { TableList } from './TableList.js';
import { TablePane } from './TablePane.js';
import './tables.css';

export default function TablesTool() {
  // Three layers over the list. Closing one shows the one below, so a file's other tables stay at hand.
  const [importing, setImporting] = useState(false);
  const [opened, setOpened] = useState<string>();
  const [editing, setEditing] = useState<TableDraft>();
  useEffect(() => {
    scrollTo(0, 0);
  }, [importing, opened, editing]);

  const next = { onOpen: setOpened, onEdit: setEditing };
  const covered = editing !== undefined || opened !== undefined;
  return (
    <div className="beside-log tables-tool">
      <div className="board">
        {editing && (
          <TableEditor
            key={editing.id}
            first={editing}
            onClose={() => setEditing(undefined)}
            onSaved={() => {
              // A save that waited for the connection may end after the GM has moved on.
              setEditing((now) => (now === editing ? undefined : now));
              setOpened(editing.id);
            }}
          />
        )}
        {!editing && opened && (
          <TablePane key={opened} id={opened} {...next} onClose={() => setOpened(undefined)} />
        )}
        {importing && (
          <div hidden={covered}>
            <ImportPane {...next} onClose={() => setImporting(false)} />
          </div>
        )}
        {!covered && !importing && <TableList {...next} onImport={() => setImporting(true)} />}
      </div>
      <Margin />
    </div>
  );
}
