import type { PlayCommand } from './commands.js';
import type { ShownEvent } from './events.js';
import type { View } from './view.js';

export type Tone = 'good' | 'bad' | 'deadly' | 'omen';

export interface LogLine {
  text: string;
  working?: string;
  tone?: Tone;
  /** It tells of a row on a roll table. */
  rolled?: true;
  /** Only for the GM: players have not seen it. */
  secret?: true;
}

export interface DieRolled {
  purpose: string;
  sides: number;
  face: number;
  typed?: true;
  /** Players neither see nor type it. */
  secret?: true;
}

/** An action, in words, as one seat may see it. */
export interface LogEntry {
  id: string;
  /** `Unseen` when its cause is hidden from this seat. */
  type: PlayCommand['type'] | 'Unseen';
  /** Wall time, in milliseconds since 1970. */
  at: number;
  /** Undone, or lapsed. */
  struck: boolean;
  /** The first is the headline. There is always one. */
  lines: LogLine[];
  /** The caster that the headline is about. */
  caster?: string;
  dice?: DieRolled[];
  /** The rest is only for the GM. Why it can no longer happen: */
  lapsed?: string;
  amended?: true;
  kept?: true;
  /** `Reveal` would show players more of it. */
  revealable?: true;
}

export interface HistoryEntry extends LogEntry {
  events: ShownEvent[];
  /** Only for the GM: the command as last amended, and the seat that sent it. */
  command?: PlayCommand;
  seat?: string;
}

export interface HistoryQuery {
  cursor?: string;
  caster?: string;
  /** Words that must all appear, in any letter case. */
  search?: string;
}

/** Newest first. */
export interface HistoryPage {
  actions: HistoryEntry[];
  next: string | null;
}

/** How a correction would alter one later action. */
export interface ActionChange {
  action: string;
  kind: 'changes' | 'lapses' | 'returns';
  /** "Hawk's Gust no longer rolls backlash." */
  text: string;
  /** Log lines that go, and lines that come. */
  before: string[];
  after: string[];
}

/** The table just after one action. */
export interface ReplayFrame {
  /** From 0, before any action, to `steps`. */
  step: number;
  steps: number;
  action: string | null;
  view: View;
}

export interface ChartPoint {
  action: string;
  /** Its place among the actions that this seat saw. */
  step: number;
  clock: number;
  tracks: Record<string, number>;
  /** The rows rolled, or for players the omens felt. */
  backlash?: string[];
}

/** One caster's tracks over time. A long history is thinned, keeping backlashes first. */
export interface Chart {
  points: ChartPoint[];
  steps: number;
}
