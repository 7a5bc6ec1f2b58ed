import { useUndoKeys } from '../../../ui/use-undo-keys.js';
import { useCorrect } from './use-correct.js';

export function UndoRedo() {
  const { tap } = useCorrect();
  useUndoKeys(({ repeat, shiftKey }) => repeat || tap({ type: shiftKey ? 'Redo' : 'Undo' }));
  return (
    <div className="row">
      <button
        className="small"
        title="Ctrl+Z"
        aria-keyshortcuts="Control+Z"
        onClick={() => tap({ type: 'Undo' })}
      >
        Undo last
      </button>
      <button
        className="small"
        title="Ctrl+Shift+Z"
        aria-keyshortcuts="Control+Shift+Z"
        onClick={() => tap({ type: 'Redo' })}
      >
        Redo last
      </button>
    </div>
  );
}
