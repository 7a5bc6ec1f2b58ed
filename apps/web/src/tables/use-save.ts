import { useState } from 'react';
import type { FormFields } from '../forms/form-values.js';
import { useTable } from '../seat/table.js';
import { commandFor, findingOf, type TableDraft } from './draft.js';
import type { Finding } from './review.js';

/** Saves a draft. Unlike a form's `submit`, it waits out a lost connection: only a yes from the server counts. */
export function useSave(fields: FormFields) {
  const { send } = useTable();
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<{ draft: TableDraft; findings: Finding[] }>();

  async function save(draft: TableDraft): Promise<boolean> {
    if (busy) return false;
    const { command, findings } = commandFor(draft, fields);
    if (findings.length === 0) {
      setBusy(true);
      const answer = await send(command);
      setBusy(false);
      if (answer && 'error' in answer) findings.push(findingOf(answer.error.message));
    }
    setRefused(findings.length > 0 ? { draft, findings } : undefined);
    return findings.length === 0;
  }
  return { save, busy, refused };
}
