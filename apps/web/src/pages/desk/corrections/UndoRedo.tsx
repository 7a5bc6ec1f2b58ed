import { useEffect, useEffectEvent } from 'react';
import { useCorrect } from './CorrectionDialog.js';

/** In a text box the keys belong to the text, and over a dialog to nothing. */
const belongsElsewhere = ({ target }: KeyboardEvent): boolean =>
  document.querySelector('dialog[open]') !== null ||
  (target instanceof Element &&
    target.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])'));

export function UndoRedo() {
  const { tap } = useCorrect();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (
      !(event.ctrlKey || event.metaKey) ||
      event.altKey ||
      event.key.toLowerCase() !== 'z' ||
      belongsElsewhere(event)
    )
      return;
    event.preventDefault();
    if (!event.repeat) tap({ type: event.shiftKey ? 'Redo' : 'Undo' });
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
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
