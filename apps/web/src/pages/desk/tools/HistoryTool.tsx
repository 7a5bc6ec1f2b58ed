import { History } from '../../../log/History.js';
import { EntryButtons } from '../corrections/EntryButtons.js';

export const HistoryTool = () => <History controls={(entry) => <EntryButtons entry={entry} />} />;
