import {
  Refusal,
  plural,
  type ActionChange,
  type ApiError,
  type CorrectionCommand,
  type Draft,
  type LogEntry,
} from '@spellstream/protocol';
import { useRef, useState } from 'react';
import { useTable } from '../../../seat/table.js';
import { Check } from '../../../ui/Check.js';
import { FormDialog, useClose } from '../../../ui/Dialog.js';
import { Problem } from '../../../ui/Notice.js';
import { useTask } from '../../../ui/hooks.js';

export type Correction = Draft<CorrectionCommand>;

export interface Context {
  /** The entry that it names. */
  about?: LogEntry;
  onDone?: () => void;
  /** Opens the entry for editing, which suits a typo better than an undo does. */
  edit?: () => void;
}

const CHANGES_IN_SIGHT = 60;

export function CorrectionDialog({
  draft,
  first,
  about,
  onDone,
  edit,
}: Context & { draft: Correction; first: ApiError }) {
  const { send } = useTable();
  const close = useClose();
  const [{ changes = [], token }, setPreview] = useState(first);
  const [kept, setKept] = useState<readonly ActionChange[]>([]);
  const [shown, setShown] = useState(CHANGES_IN_SIGHT);
  // A kept action drops out of the preview, but must stay where it was to be unticked.
  const order = useRef(new Set<string>());
  for (const { action } of changes) order.current.add(action);
  const byAction = new Map([...changes, ...kept].map((change) => [change.action, change]));
  const story = [...order.current].flatMap((action) => byAction.get(action) ?? []);
  const again = useTask();

  async function ask(
    keeping: readonly ActionChange[],
    how: { preview: true } | { confirm?: string },
  ): Promise<'done' | 'asked'> {
    const keep = keeping.map(({ action }) => action);
    const answer = await send({ ...draft, preview: undefined, ...(keep.length > 0 && { keep }), ...how });
    if (!answer || !('error' in answer)) return 'done';
    if (answer.error.code !== 'needs-confirm') throw new Refusal(answer.error.code, answer.error.message);
    setPreview(answer.error);
    return 'asked';
  }

  function keep(keeping: readonly ActionChange[]): void {
    setKept(keeping);
    again.run(() => ask(keeping, { preview: true }));
  }

  async function confirm(): Promise<void> {
    if ((await ask(kept, { confirm: token })) === 'asked')
      throw new Error('The campaign has moved on. This is what would change now.');
    onDone?.();
  }

  const verb = draft.type === 'Amend' ? 'Save the edit' : draft.type;
  const many = 'after' in draft;
  return (
    <FormDialog
      title={
        draft.type === 'Amend'
          ? 'Save this edit?'
          : `${draft.type} ${many ? 'everything after this' : 'this'}?`
      }
      verb={verb}
      onSubmit={confirm}
      disabled={again.busy}
      focusVerb
      footer={
        edit &&
        draft.type === 'Undo' &&
        !many && (
          <>
            <p className="hint">Only a typo? An edit keeps the dice.</p>
            <button
              type="button"
              onClick={() => {
                close();
                edit();
              }}
            >
              Edit instead
            </button>
          </>
        )
      }
    >
      {about && <blockquote>{about.lines[0]?.text}</blockquote>}
      {many && (
        <p>
          Every later action is {draft.type === 'Undo' ? 'struck out. Redo brings them back' : 'restored'}.
        </p>
      )}
      {story.length > 0 && (
        <p>The story would then run differently. Keep any part that the table has already lived with.</p>
      )}
      <ol className="story" aria-label="What changes" aria-busy={again.busy}>
        {story.slice(0, shown).map((change) => {
          const isKept = kept.includes(change);
          return (
            <li key={change.action} className={isKept ? 'kept' : undefined}>
              <p className="said">{change.text}</p>
              {!isKept && <Difference change={change} />}
              {change.kind !== 'returns' && (
                <Check
                  checked={isKept}
                  onChange={(on) => keep(on ? [...kept, change] : kept.filter((one) => one !== change))}
                >
                  Keep as played
                </Check>
              )}
            </li>
          );
        })}
      </ol>
      {story.length > shown && (
        <button type="button" onClick={() => setShown(shown * 2)}>
          Show more of the {plural(story.length, 'change')}
        </button>
      )}
      <Problem>{again.error}</Problem>
    </FormDialog>
  );
}

const Difference = ({ change: { before, after } }: { change: ActionChange }) => (
  <div className="difference">
    {before.slice(0, 5).map((line, i) => (
      <del key={i}>{line}</del>
    ))}
    {after.slice(0, 5).map((line, i) => (
      <ins key={i}>{line}</ins>
    ))}
    {Math.max(before.length, after.length) > 5 && <span>and more</span>}
  </div>
);
