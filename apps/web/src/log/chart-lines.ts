import type { Chart, RulesetInfo } from '@spellstream/protocol';

export interface ChartLine {
  track: string;
  label: string;
  /** Another track is measured against it. */
  isLimit: boolean;
  /** Both run from 0 to 1, and `y` upward. */
  points: { x: number; y: number }[];
}

export interface ChartLayout {
  lines: ChartLine[];
  marks: { x: number; y: number; text: string }[];
  low: number;
  high: number;
}

/** Draws the tracks with a gauge, their limits, and any other that ever moved. */
export function layOut({ points, steps }: Chart, { tracks }: Pick<RulesetInfo, 'tracks'>): ChartLayout {
  const limits = Object.values(tracks).flatMap(({ gauge }) =>
    gauge?.against && 'track' in gauge.against ? gauge.against.track : [],
  );
  const valuesOf = (track: string) => points.map((point) => point.tracks[track] ?? 0);
  const drawn = Object.entries(tracks).filter(
    ([track, { gauge, show }]) =>
      gauge ||
      limits.includes(track) ||
      (show !== 'flag' && show !== 'never' && new Set(valuesOf(track)).size > 1),
  );
  const all = drawn.flatMap(([track]) => valuesOf(track));
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const first = points[0]?.step ?? 0;
  const lines = drawn.map(([track, { label }]) => ({
    track,
    label,
    isLimit: limits.includes(track),
    points: points.map(({ step, tracks }) => ({
      x: (step - first) / Math.max(1, steps - first),
      y: ((tracks[track] ?? 0) - low) / (high - low),
    })),
  }));
  const marks = points.flatMap(({ backlash }, i) => {
    const at = lines[0]?.points[i];
    return backlash && at ? { ...at, text: backlash.join(' · ') } : [];
  });
  return { lines, marks, low, high };
}
