// A document's tracks: how they are drawn, where they start, and what follows a change.
import {
  LIMITS,
  labelOfKey,
  type DocumentTrack,
  type Gauge,
  type TrackDeclaration,
  type Values,
} from '@spellstream/protocol';
import type { Ruleset, SpellNow, SpellsDefinition } from '../ruleset.js';
import type { Caster } from '../state.js';
import { act } from './act.js';
import { OFFERS, type Compiler } from './compiler.js';
import { switchedOn } from './fields.js';
import { numberOf } from './formula/values.js';
import type { Facts } from './formula/expression.js';
import type { Store } from './program.js';
import { factsIn, factsOf } from './run.js';

type Derived = Map<string, (facts: Facts) => number>;
type TrackParts = Pick<
  Ruleset,
  'tracks' | 'startingTracks' | 'derive' | 'maximum' | 'trackMoved' | 'overruled'
>;

export function compileTracks(compiler: Compiler): TrackParts {
  const { program, names, declarations } = compiler;
  const { tracks: written = {}, edited } = declarations.document;
  const tracks: Record<string, TrackDeclaration> = {};
  const derived: Derived = new Map();
  for (const [key, track] of Object.entries(written)) {
    const path = ['tracks', key];
    if (track.is !== undefined) {
      const name = names.find(names.fullName(key) === `track.${key}` ? key : `track.${key}`);
      derived.set(key, (facts) => Number(name?.read(facts) ?? 0));
      const extra = (['start', 'max', 'spent', 'then'] as const).find((part) => track[part]);
      if (extra) declarations.problems.add([...path, extra], `A track that is worked out has no “${extra}”.`);
    }
    tracks[key] = declare(key, track, againstOf(compiler, key, track, derived));
    compiler.block(`track:${key}`, track.then, [...path, 'then'], compiler.scope(OFFERS.steps));
  }
  for (const key of derived.keys()) tracks[key] ??= { label: labelOfKey(key), derived: true, show: 'never' };
  const stores = [...names.stores.values()].filter(({ of }) => of === 'track');
  compiler.block(
    'edited',
    edited,
    ['edited'],
    compiler.scope([...OFFERS.steps.filter((offer) => offer !== 'dice'), 'before']),
  );

  return {
    tracks,
    startingTracks(sheet, house) {
      const starts: Record<string, number> = {};
      const facts = factsOf({ name: '', status: 'active', sheet, tracks: starts } as Caster, [], house);
      // Twice, so that one may start from another that is listed after it.
      for (const store of [...stores, ...stores]) starts[store.key] = store.start(facts) as number;
      return starts;
    },
    derive(caster, effects, house) {
      const facts = factsOf(caster, effects, house);
      const values: Record<string, number> = {};
      derived.forEach((read, key) => (values[key] = read(facts)));
      return values;
    },
    maximum(caster, track, effects, house) {
      const maximum = names.stores.get(`track.${track}`)?.maximum(factsOf(caster, effects, house)) as
        number | undefined;
      return maximum === Infinity ? undefined : maximum;
    },
    trackMoved(turn, caster, track) {
      if (program.blocks.has(`track:${track}`)) act(turn, program, caster, { block: `track:${track}` });
    },
    overruled(turn, caster, before) {
      if (program.blocks.has('edited'))
        act(turn, program, caster, { block: 'edited', before: factsIn(turn, before) });
    },
  };
}

function declare(key: string, track: DocumentTrack, against: Gauge['against']): TrackDeclaration {
  const { label = labelOfKey(key), spent, group, show = against ? 'bar' : 'number' } = track;
  const shown = { number: 'always', flag: 'flag', never: 'never' } as const;
  return {
    label,
    ...switchedOn({ derived: track.is !== undefined, spent }),
    ...(group !== undefined && { group }),
    ...((show === 'bar' || show === 'pips') && {
      gauge: { style: show, ...(against && { against }), ...switchedOn({ resource: spent }) },
    }),
    ...(show in shown && { show: shown[show as keyof typeof shown] }),
  };
}

/** What no gauge can name becomes a worked-out track of its own, which is never shown. */
function againstOf(
  compiler: Compiler,
  key: string,
  { against, max, spent, start }: DocumentTrack,
  derived: Derived,
): Gauge['against'] {
  const [part, formula] =
    against === undefined
      ? max === undefined && spent
        ? ['start', start]
        : ['max', max]
      : ['against', against];
  if (formula === undefined) return undefined;
  const { names, declarations } = compiler;
  const { expression, uses } = compiler
    .scope(OFFERS.gauge, { own: key })
    .formula(formula, ['tracks', key, part], 'number');
  if (expression.kind === 'literal') return { value: Number(expression.value) };
  if (expression.kind === 'name') {
    const written = String(formula).trim();
    const [group, name = ''] = (
      written === key ? `sheet.${key}` : (names.fullName(written) ?? written)
    ).split('.');
    if (group === 'track') return { track: name };
    const field = group === 'sheet' && !uses.includes('effects') ? declarations.sheet[name] : undefined;
    if (field?.kind === 'integer') return { sheet: name };
  }
  if (part === 'max') return { maximum: true };
  const limit = `${key}-limit`;
  derived.set(limit, (facts) => Math.min(numberOf(expression, facts) as number, LIMITS.trackValue));
  return { track: limit };
}

export function compileSpells({ names, declarations }: Compiler): SpellsDefinition {
  const { spellbook = {} } = declarations.document;
  const facts = (caster: Caster, fields: Values, house: Values): Facts =>
    factsOf(caster, [], house, { spell: { fields } as SpellNow });
  const trackOf = (store: Store) => ({
    label: store.label,
    ...switchedOn({ resource: store.spent }),
    start: (...given: Parameters<typeof facts>) => store.start(facts(...given)) as number,
    ...(spellbook.tracks![store.key]!.max !== undefined && {
      maximum: (...given: Parameters<typeof facts>) => store.maximum(facts(...given)) as number,
    }),
  });
  const stores = [...names.stores.values()].filter(({ of }) => of === 'spell');
  return {
    fields: declarations.spellFields,
    tracks: Object.fromEntries(stores.map((store) => [store.key, trackOf(store)])),
    ...switchedOn({ results: spellbook.results }),
  };
}
