import { COMPANION, Refusal, companionSheet, ownTracks, type TrackDeclaration } from '@spellstream/protocol';
import { defineRuleset, type Ruleset } from './ruleset.js';
import type { Caster } from './state.js';

function refuseCast(_turn: unknown, { name }: Caster<unknown>): never {
  throw new Refusal('against-rules', `${name} is a companion, and casts no spells.`);
}

/** For someone who works no magic. It is in every campaign, and in the catalogue once it is in use. */
export const companion = defineRuleset({
  id: COMPANION,
  name: 'Companion',
  summary: 'Works no magic, but can be hurt, drawn by lot and carry effects.',
  sheet: companionSheet,
  input: {},
  magnitude: '',
  tracks: {
    damage: {
      label: 'Damage',
      namedBy: 'firstTrack',
      gauge: { style: 'pips', against: { sheet: 'firstLimit' } },
    },
    second: {
      label: 'Second track',
      namedBy: 'secondTrack',
      onlyIfNamed: true,
      gauge: { style: 'pips', against: { sheet: 'secondLimit' } },
    },
  },
  dice: {},
  rows: {},
  recharge: { label: 'Rest' },
  sample: { name: 'Companion', sheet: {}, spells: [] },
  check: refuseCast,
  cast: refuseCast,
});

/** Track → the name that the caster's sheet gives it. Nothing, if it names none. */
export function trackLabels({ tracks }: Ruleset, { sheet }: Caster): Record<string, string> | undefined {
  let labels: Record<string, string> | undefined;
  for (const track in tracks) {
    const { namedBy } = tracks[track]!;
    const label = namedBy === undefined ? undefined : sheet[namedBy];
    if (typeof label === 'string') labels = { ...labels, [track]: label };
  }
  return labels;
}

export const declaredTracks = (
  ruleset: Ruleset,
  caster: Caster,
): Readonly<Record<string, TrackDeclaration>> =>
  ownTracks(ruleset.tracks, { tracks: caster.tracks, labels: trackLabels(ruleset, caster) });
