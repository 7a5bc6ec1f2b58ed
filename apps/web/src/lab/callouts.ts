// What a GM would point at on the charts, read off their points.
import { percent, plural } from '@spellstream/protocol';
import type { MagnitudePoint, RepeatedCasts } from '@spellstream/rules';

export interface Callout {
  /** The step that it is about, if it is about one. */
  at?: number;
  text: string;
}

/** Exact chances are sums of fractions, and differ in their last bits. */
const ROUNDING = 1e-9;
const near = (a: number, b: number): boolean => Math.abs(a - b) < ROUNDING;

/** `noun` is what grows: level, power or cost. */
export function magnitudeCallouts(points: readonly MagnitudePoint[], noun: string): Callout[] {
  const callouts: Required<Callout>[] = [];
  const place = (amount: number) =>
    noun.endsWith('s') ? plural(amount, noun.slice(0, -1)) : `${noun} ${amount}`;
  const add = (point: MagnitudePoint | undefined, words: (where: string) => string) =>
    point && callouts.push({ at: point.magnitude, text: words(place(point.magnitude)) });
  /** The first point from which it holds to the end of the chart. */
  const from = (holds: (point: MagnitudePoint) => boolean) =>
    points[points.findLastIndex((one) => !holds(one)) + 1];

  const risky = points.findIndex(({ backlash, death }) => backlash + death > ROUNDING);
  add(points[risky - 1], (where) => `Up to ${where} it does no harm.`);
  add(
    points.find(({ death }) => death > ROUNDING),
    (where) => `It can kill from ${where}.`,
  );
  add(
    from(({ success, death }) => death > ROUNDING && near(1 - success, death)),
    (where) => `From ${where} every failure is fatal.`,
  );
  const even = points.filter(({ success }) => near(success, 0.5));
  const until = even.length > 1 ? `, and up to ${even.at(-1)!.magnitude}` : '';
  if (even.length > 0) add(even[0], (where) => `Even odds of success at ${where}${until}.`);
  else
    add(
      from(({ success }) => success < 0.5),
      (where) => `From ${where} it fails more often than it works.`,
    );
  const harmless = risky < 0 ? [{ text: 'One such cast does no harm, anywhere on this chart.' }] : [];
  return [...harmless, ...callouts.sort((a, b) => a.at - b.at)];
}

export function repetitionCallouts({ points, simulated }: RepeatedCasts): Callout[] {
  const margin = simulated?.error ?? ROUNDING;
  const about = (chance: number) => `${simulated ? 'about ' : ''}${percent(chance)}`;
  const last = points.at(-1)!;
  const harmed = points.find(({ unharmed }) => unharmed < 0.5 - margin);
  const dead = points.find((point) => point.dead > 0.5 + margin);
  return [
    harmed && {
      at: harmed.casts,
      text: `After ${plural(harmed.casts, 'cast')}, harm is more likely than not.`,
    },
    dead && { at: dead.casts, text: `After ${plural(dead.casts, 'cast')}, death is more likely than not.` },
    {
      at: last.casts,
      text: `After ${plural(last.casts, 'cast')}: ${about(last.unharmed)} unharmed, ${about(last.dead)} dead.`,
    },
  ].filter((callout) => callout !== undefined);
}
