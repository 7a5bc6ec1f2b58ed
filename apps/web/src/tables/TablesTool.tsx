import { useEffect, useState } from 'react';
import { LogSidebar } from '../pages/desk/table/LogSidebar.js';
import { goToTab } from '../ui/use-tab.js';
import type { TableDraft } from './draft.js';
import { ImportPane } from './ImportPane.js';
import { TableEditor } from './TableEditor.js';
import { TableList } from './TableList.js';
import { TablePane } from './TablePane.js';
import { NO_IMPORT, useImport } from './use-import.js';
import { useDropSavedDrafts } from './use-saved-drafts.js';
import columnStyles from '../pages/desk/columns.module.css';

export default function TablesTool() {
  return (
    <div className={columnStyles.columns}>
      <Board />
      <LogSidebar />
    </div>
  );
}

function Board() {
  useDropSavedDrafts();
  const tableImport = useImport();
  // Three layers over the list. Closing one shows the one below, so a file's other tables stay at hand.
  const [importing, setImporting] = useState(tableImport.open && tableImport.unfinished);
  const [opened, setOpened] = useState<string>();
  const [editing, setEditing] = useState<TableDraft>();
  useEffect(() => {
    scrollTo(0, 0);
  }, [importing, opened, editing]);

  function showImport(open: boolean): void {
    tableImport.change({ ...(!tableImport.unfinished && NO_IMPORT), open });
    setImporting(open);
  }

  function pasteInPlaceOf(replaces: string): void {
    tableImport.change({ ...(!tableImport.unfinished && NO_IMPORT), open: true, replaces });
    setImporting(true);
    setOpened(undefined);
  }
  // The desk's first steps send the GM here with a table to replace, and get them back once it is saved.
  const [sentFor] = useState(() => (history.state as { replaces?: string } | null)?.replaces);
  useEffect(() => {
    if (sentFor === undefined) return;
    history.replaceState({ tab: 'roll-tables' }, '');
    pasteInPlaceOf(sentFor);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only on arrival
  }, []);

  const next = { onOpen: setOpened, onEdit: setEditing };
  const covered = editing !== undefined || opened !== undefined;
  return (
    <div className={columnStyles.main}>
      {editing && (
        <TableEditor
          key={editing.id}
          first={editing}
          onClose={() => setEditing(undefined)}
          onSaved={(id) => {
            // A save that waited for the connection may end after the GM has moved on.
            setEditing((now) => (now === editing ? undefined : now));
            setOpened(id);
          }}
        />
      )}
      {!editing && opened && (
        <TablePane
          key={opened}
          id={opened}
          {...next}
          onPaste={pasteInPlaceOf}
          onClose={() => setOpened(undefined)}
        />
      )}
      {!covered && importing && (
        <ImportPane
          {...next}
          onReplaced={(id) => id === sentFor && goToTab('table')}
          onClose={() => showImport(false)}
        />
      )}
      {!covered && !importing && <TableList {...next} onImport={() => showImport(true)} />}
    </div>
  );
}
