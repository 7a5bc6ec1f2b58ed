import type { LogEntry } from '@spellstream/protocol';
import { useOpen } from '../../../ui/Dialog.js';
import { Menu } from '../../../ui/Menu.js';
import { RevealButton } from '../RevealButton.js';
import { AmendDialog } from './AmendDialog.js';
import { useCorrect } from './use-correct.js';

export function EntryButtons({ entry }: { entry: LogEntry }) {
  const open = useOpen();
  const { tap } = useCorrect();
  const { id: action, struck, lapsed, revealable, lines } = entry;
  const undone = struck && lapsed === undefined;
  const edit = () => open(<AmendDialog action={action} />);
  const context = { about: entry, edit };
  return (
    <>
      {revealable && <RevealButton what={lines[0]!.text} target={{ action }} />}
      {!undone && (
        <button className="quiet small" title="Mend a typo. The dice are kept." onClick={edit}>
          Edit
        </button>
      )}
      <button
        className="quiet small"
        onClick={() => tap({ type: undone ? 'Redo' : 'Undo', action }, context)}
      >
        {undone ? 'Redo' : 'Undo'}
      </button>
      <Menu
        label="More for this entry"
        items={(['Undo', 'Redo'] as const).map((type) => ({
          label: `${type} everything after this`,
          run: () => tap({ type, after: action, preview: true }, context),
        }))}
      />
    </>
  );
}
