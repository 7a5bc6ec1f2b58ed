import {
  changesInWords,
  tableVersion,
  type CasterView,
  type EffectView,
  type TableSummary,
  type View,
  type Viewer,
} from '@spellstream/protocol';
import {
  asBelieved,
  byId,
  conditionOf,
  isMistaken,
  isOfUnknownRuleset,
  knownEffects,
  labelOf,
  roundOf,
  sight,
  trackLabels,
  withoutRuleset,
  type CampaignState,
  type Caster,
  type Effect,
  type Rulebook,
} from '@spellstream/rules';
import { gaugeLimits } from './gauge-limits.js';
import { unshownParts } from './unshown-parts.js';
import { houseFor, rulebookFor, versionsFor } from './known-rules.js';
import { ownPart, rulingsFor } from './owner-view.js';

/** Held casts are outside the timeline. `withHeld` adds them to a view of the present. */
const NONE_HELD = {};

/**
 * Builds one viewer's picture of the table from named fields. Whatever has not changed since the last
 * state keeps its identity, so a patch costs no more than the change.
 */
export class TableViewer {
  private readonly isGm: boolean;
  /** As the viewer knows it, in the state being looked at. */
  private rulebook: Rulebook;
  private last?: { state: CampaignState; view: View; effects: readonly Effect[] };

  constructor(
    private readonly shipped: Rulebook,
    private readonly viewer: Viewer,
  ) {
    this.isGm = viewer.role === 'gm';
    this.rulebook = shipped;
  }

  look(state: CampaignState, log: View['log']): View {
    const { last, shipped, viewer } = this;
    const rulebook = rulebookFor(shipped, state, viewer);
    const changed = last && rulebook === this.rulebook ? changedCasters(last.state, state) : undefined;
    this.rulebook = rulebook;
    const same = changed && last;
    const effects = same?.effects ?? this.knownEffects(state);
    const casters = same ? { ...same.view.casters } : {};
    for (const caster of changed ?? this.knownCasters(state)) {
      if (this.isGm || !caster.hidden) casters[caster.id] = this.caster(state, caster, effects);
    }
    const view: View = {
      clock: state.clock,
      casters,
      effects: same?.view.effects ?? this.effects(state, effects),
      rulesets: same?.view.rulesets ?? versionsFor(shipped, state, viewer),
      house: same?.view.house ?? houseFor(shipped, state, viewer),
      log,
    };
    const rulings =
      same?.state.rulings === state.rulings ? same.view.rulings : rulingsFor(rulebook, state, viewer);
    if (rulings) view.rulings = rulings;
    if (this.isGm) view.tables = last?.state.tables === state.tables ? last.view.tables : summaries(state);
    if (this.isGm) view.held = NONE_HELD;
    if (this.isGm && state.chosenRulesets) view.chosenRulesets = state.chosenRulesets;
    if (this.isGm && state.notes.length > 0) view.notes = state.notes;
    if (state.fightSince !== undefined) view.round = roundOf(state);
    this.last = { state, view, effects };
    return view;
  }

  private knownCasters(state: CampaignState): Caster[] {
    const all = [...state.casters.values()];
    return this.isGm ? all : all.sort(byId);
  }

  private knownEffects(state: CampaignState): Effect[] {
    return this.isGm ? [...state.effects.values()] : knownEffects(state, this.viewer.id);
  }

  private caster(state: CampaignState, caster: Caster, effects: readonly Effect[]): CasterView {
    const known = this.isGm ? caster : asBelieved(caster, this.viewer.id);
    const { name, ruleset, place, status, belief } = known;
    const tracks = this.rulebook.tracksOf(known, effects, state.house);
    const view: CasterView = { name, ruleset, place, status, tracks };
    const label = labelOf(state, caster);
    if (label !== name) view.label = label;
    if (caster.veiled) view.veiled = true;
    if (caster.veiled && !this.isGm) return view;
    const labels = trackLabels(this.rulebook.ruleset(ruleset), caster);
    if (labels) view.labels = labels;
    const limits = gaugeLimits(this.rulebook, known, effects, state.house);
    if (limits) view.limits = limits;
    const unshown = unshownParts(this.rulebook, known, effects, state.house);
    if (unshown.length > 0) view.unshown = unshown;
    if (!this.isGm && isMistaken(caster, this.viewer.id)) view.uncertain = true;
    if (this.isGm && belief) view.believed = { [belief.track]: belief.value };
    if (this.isGm && caster.hidden) view.hidden = true;
    const isOwn = this.isGm || this.viewer.casters.includes(caster.id);
    return isOwn ? Object.assign(view, ownPart(this.rulebook, state, this.viewer, caster)) : view;
  }

  private effects(state: CampaignState, effects: readonly Effect[]): Record<string, EffectView> {
    const shown = effects.map((effect) => {
      const view = this.effect(state, effect, effects);
      return !this.isGm && isOfUnknownRuleset(this.rulebook, state, effect.kind)
        ? { id: withoutRuleset(effect.id), view: { ...view, kind: withoutRuleset(effect.kind) } }
        : { id: effect.id, view };
    });
    return Object.fromEntries((this.isGm ? shown : shown.sort(byId)).map(({ id, view }) => [id, view]));
  }

  private effect(state: CampaignState, effect: Effect, among: readonly Effect[]): EffectView {
    const { kind, title, caster, place } = effect;
    const definition = this.rulebook.effect(kind);
    const view: EffectView = caster === undefined ? { kind, title, place } : { kind, title, caster };
    const { endsAt, data } = (this.isGm ? effect : sight(state, effect, this.viewer.id)) ?? {};
    if (endsAt !== undefined) view.endsAt = endsAt;
    if (definition?.masks && !(this.isGm && stillMisleads(state, effect))) view.spent = true;
    const condition = conditionOf({ data });
    const detail = condition?.changes
      ? changesInWords(condition.changes)
      : definition?.detail?.(effect, among);
    if (detail !== undefined) view.detail = detail;
    if (data?.permanent && typeof endsAt !== 'number') view.permanent = true;
    if (condition?.blocksCasting ?? definition?.blocksCasting) view.blocksCasting = true;
    if (definition?.ownSpell) view.ownSpell = true;
    return this.isGm ? { ...view, ...secrecyOf(effect) } : view;
  }
}

const stillMisleads = ({ casters }: CampaignState, { id, caster, sightings }: Effect): boolean =>
  casters.get(caster ?? '')?.belief?.effect === id || sightings.every(({ seat }) => seat !== undefined);

const summaries = ({ tables }: CampaignState): Record<string, TableSummary> =>
  Object.fromEntries(
    [...tables].map(([id, table]) => {
      const { name, die, rows, replaces } = table;
      return [
        id,
        { name, die, rowCount: rows.length, version: tableVersion(table), ...(replaces && { replaces }) },
      ];
    }),
  );

/** A change to one of these may change how other casters, or effects, are shown. */
const LAYOUT = ['name', 'hidden', 'veiled', 'ruleset'] as const;

/** Any caster's formulas may read these. */
const SHARED = ['effects', 'house', 'clock'] as const;

/** Nothing, if the whole table must be looked at afresh. */
export function changedCasters(before: CampaignState, after: CampaignState): Caster[] | undefined {
  if (SHARED.some((part) => before[part] !== after[part]) || before.casters.size !== after.casters.size)
    return undefined;
  const changed: Caster[] = [];
  const earlierOnes = before.casters.values();
  for (const caster of after.casters.values()) {
    const earlier = earlierOnes.next().value;
    if (earlier === caster) continue;
    if (earlier?.id !== caster.id || LAYOUT.some((field) => earlier[field] !== caster[field]))
      return undefined;
    changed.push(caster);
  }
  return changed;
}

function secrecyOf({ sightings, endsAt }: Effect): Pick<EffectView, 'secret' | 'revealedTo'> {
  const open = sightings.filter(({ seat }) => seat === undefined);
  if (open.some((sighting) => sighting.timed && sighting.endsAt === endsAt)) return {};
  const revealedTo = sightings.flatMap(({ seat }) => seat ?? []);
  return { secret: open.length > 0 ? 'duration' : 'all', ...(revealedTo.length > 0 && { revealedTo }) };
}
