import {
  LIMITS,
  Refusal,
  type CasterStatus,
  type DomainEvent,
  type RowDeclaration,
  type Values,
} from '@spellstream/protocol';
import { conditionsOn } from './conditions.js';
import { declared } from './declared.js';
import type { Dice, Die } from './dice.js';
import { effectsOn } from './effect-index.js';
import { isNearby } from './effect-reach.js';
import { evolve } from './evolve.js';
import { isOfUnknownRuleset } from './knowledge.js';
import type { CasterRef, EventOptions, RulesInPlay, SpellNow, Turn } from './ruleset.js';
import { slackOf, spellNow, spellsNow } from './spell-state.js';
import { isKnownToOwner } from './spellbook.js';
import type { CampaignState, Caster, RecordedEvent, Working } from './state.js';
import { isSecretDie } from './tables/find-table.js';
import { isPrivate, keepPrivate } from './veil.js';

export type { Turn };

/** `TurnMethods` says what each member does. */
export class ActionTurn implements Turn {
  readonly events: RecordedEvent[] = [];
  inSecret = false;
  elapsed?: number;
  work = 0;
  private readonly rulingsOpened: string[] = [];

  constructor(
    private readonly shipped: RulesInPlay,
    public state: CampaignState,
    readonly action: string,
    readonly dice: Dice,
    readonly earlierEvents: readonly RecordedEvent[] = [],
  ) {}

  get rulebook(): RulesInPlay {
    return this.shipped.of(this.state);
  }

  emit(event: DomainEvent, options: EventOptions = {}): void {
    if (this.events.length >= LIMITS.eventsPerAction) {
      throw new Refusal(
        'too-large',
        `This causes over ${LIMITS.eventsPerAction} events. Do it in smaller steps.`,
      );
    }
    // The event is the caller's fresh object, and marking it in place is far cheaper than a copy.
    const recorded = Object.assign(event, options) as RecordedEvent;
    recorded.seen ??= 'open';
    keepPrivate(this.state, recorded, this.events[0]);
    if (
      'effect' in recorded &&
      'kind' in recorded &&
      isOfUnknownRuleset(this.rulebook, this.state, recorded.kind)
    )
      recorded.unknownRuleset = true;
    this.events.push(recorded);
    this.state = evolve(this.state, recorded, this.action);
  }

  secretly(secret: boolean, work: () => void): void {
    const before = this.inSecret;
    this.inSecret ||= secret;
    work();
    this.inSecret = before;
  }

  // Reading

  caster(id: string): Caster {
    const caster = this.state.casters.get(id);
    if (!caster) throw unknownCaster();
    return caster;
  }

  track(who: CasterRef, track: string): number {
    const caster = this.caster(who.id);
    return (
      declared(caster.tracks, track) ??
      this.rulebook.tracksOf(
        caster,
        new Set([...effectsOn(this, caster), ...conditionsOn(this.state, caster)]),
        this.state.house,
      )[track] ??
      0
    );
  }

  maximum(who: CasterRef, track: string): number {
    const caster = this.caster(who.id);
    const ruleset = this.rulebook.ruleset(caster.ruleset);
    return ruleset.maximum?.(caster, track, effectsOn(this, caster), this.state.house) ?? Infinity;
  }

  nearby(who: CasterRef): Caster[] {
    const caster = this.caster(who.id);
    return [...this.state.casters.values()].filter((other) => isNearby(other, caster));
  }

  recall(who: CasterRef, key: string): number {
    return declared(this.caster(who.id).memory, key) ?? 0;
  }

  row(who: CasterRef, key: string): RowDeclaration {
    const row = this.rulebook.ruleset(this.caster(who.id).ruleset).rows[key];
    if (!row) throw new Error(`The row "${key}" is not declared.`);
    return row;
  }

  spell(who: CasterRef, name: string): SpellNow {
    const caster = this.caster(who.id);
    return spellNow(this.rulebook.ruleset(caster.ruleset), caster, name, this.state.house);
  }

  spells(who: CasterRef): SpellNow[] {
    const caster = this.caster(who.id);
    return spellsNow(this.rulebook.ruleset(caster.ruleset), caster, this.state.house);
  }

  // Rolling

  die(who: CasterRef, purpose: string): Die {
    const caster = this.caster(who.id);
    const ruleset = this.rulebook.ruleset(caster.ruleset);
    const definition = ruleset.dice[purpose];
    if (!definition) throw new Error(`The die "${purpose}" is not declared.`);
    return {
      purpose: definition.perCaster || this.elapsed !== undefined ? `${purpose}:${caster.id}` : purpose,
      sides: definition.sides(caster, this.state),
      secret: this.inSecret || isPrivate(caster) || isSecretDie(this.state, ruleset, purpose),
    };
  }

  roll(who: CasterRef, purpose: string, reading?: (face: number) => unknown): number {
    return this.dice.roll(this.die(who, purpose), 1, reading)[0]!;
  }

  rollPool(who: CasterRef, purpose: string, count: number, succeeds: (face: number) => boolean): number[] {
    return this.dice.pool(this.die(who, purpose), count, succeeds);
  }

  // Recording

  backlash(who: CasterRef, row: string, details: Working & { text?: string; figures?: Values } = {}): void {
    const { title, severity, text: rowText } = this.row(who, row);
    const { text = rowText, figures, ...working } = details;
    this.emit(
      { type: 'BacklashRolled', caster: who.id, row, title, severity, text, ...figures },
      this.hidden(working),
    );
  }

  gainStrain(who: CasterRef, track: string, amount: number, working?: Working): void {
    this.emit({ type: 'StrainGained', caster: who.id, track, amount }, this.unexplained(working));
  }

  changeTrack(who: CasterRef, track: string, by: number, working?: Working): void {
    const now = this.track(who, track);
    const room = Math.max(0, this.maximum(who, track) - now);
    // Stopping short would tell the true value to a caster who is wrong about it.
    const amount = this.caster(who.id).belief?.track === track ? by : Math.min(Math.max(by, -now), room);
    if (amount !== 0)
      this.emit({ type: 'TrackChanged', caster: who.id, track, amount }, this.unexplained(working));
  }

  setStatus(who: CasterRef, status: CasterStatus, working?: Working): void {
    if (this.caster(who.id).status !== status)
      this.emit({ type: 'StatusChanged', caster: who.id, status }, this.unexplained(working));
  }

  note(
    who: CasterRef,
    note: string,
    text: string,
    { figures, ...options }: EventOptions & { figures?: Values } = {},
  ): void {
    this.emit({ type: 'Noted', caster: who.id, note, text, figures }, this.hidden(options));
  }

  remember(who: CasterRef, key: string, value: number): void {
    this.setMemory(who, key, value, this.inSecret ? this.believed(who, key) : value);
  }

  count(who: CasterRef, key: string, by: number): void {
    this.setMemory(who, key, this.recall(who, key) + by, this.believed(who, key) + (this.inSecret ? 0 : by));
  }

  loseSpell(
    who: CasterRef,
    name: string,
    { until, text }: { until: string; text: string },
    working?: Working,
  ): void {
    const { name: spell, lost } = this.spell(who, name);
    if (lost?.until !== until)
      this.emit({ type: 'SpellLost', caster: who.id, spell, until, text }, this.ofSpell(who, spell, working));
  }

  regainSpell(who: CasterRef, name: string, working?: Working): void {
    const { name: spell, lost } = this.spell(who, name);
    if (lost) this.emit({ type: 'SpellRegained', caster: who.id, spell }, this.ofSpell(who, spell, working));
  }

  changeSpellTrack(who: CasterRef, name: string, track: string, by: number, working?: Working): void {
    const before = this.spell(who, name);
    const { name: spell, tracks, limits } = before;
    const now = declared(tracks, track);
    if (now === undefined) throw new Error(`The spell track "${track}" is not declared.`);
    const amount = Math.min(Math.max(by, -now), (declared(limits, track) ?? LIMITS.trackValue) - now);
    if (amount === 0) return;
    const caster = this.caster(who.id);
    const slack = slackOf(this.rulebook.ruleset(caster.ruleset), caster, before, track, this.state.house);
    const change = { type: 'SpellTrackChanged', caster: who.id, spell, track } as const;
    this.emit({ ...change, amount, ...(slack !== 0 && { slack }) }, this.ofSpell(who, spell, working));
  }

  openRuling(who: CasterRef | undefined, kind: string, text: string, data?: Values): void {
    const ruling = this.rulingId(kind);
    this.emit({ type: 'RulingOpened', ruling, kind, text, caster: who?.id, data }, { seen: 'gm' });
  }

  openDamage(who: CasterRef | undefined, kind: string, text: string, damage: string): void {
    const ruling = this.rulingId(kind);
    this.emit({ type: 'RulingOpened', ruling, kind, text, caster: who?.id, damage }, { seen: 'gm' });
  }

  ask(who: CasterRef, kind: string, text: string, data?: Values): void {
    if (this.inSecret || isPrivate(this.caster(who.id))) return this.openRuling(who, kind, text, data);
    // Counted apart, so that the id tells of no secret ruling.
    const ruling = this.rulingId(`ask.${kind}`);
    this.emit(
      { type: 'RulingOpened', ruling, kind, text, caster: who.id, data, toOwner: true },
      { seen: 'gm' },
    );
  }

  private rulingId(kind: string): string {
    this.rulingsOpened.push(kind);
    return `${this.action}.${kind}.${this.rulingsOpened.filter((opened) => opened === kind).length}`;
  }

  private believed(who: CasterRef, key: string): number {
    return declared(this.caster(who.id).believedMemory, key) ?? this.recall(who, key);
  }

  private setMemory(who: CasterRef, key: string, value: number, believed: number): void {
    if (this.recall(who, key) === value && this.believed(who, key) === believed) return;
    this.emit(
      { type: 'Remembered', caster: who.id, key, value, ...(believed !== value && { believed }) },
      { seen: 'gm' },
    );
  }

  /** Players are not told of a spell that was only ever cast in hiding, or that has left the book. */
  private ofSpell(who: CasterRef, spell: string, working?: Working): EventOptions {
    return { ...this.unexplained(working), seen: isKnownToOwner(this.caster(who.id), spell) ? 'open' : 'gm' };
  }

  /** For an event that players miss altogether when it happens in secret. */
  private hidden(options: EventOptions): EventOptions {
    return this.inSecret ? { seen: 'secret', ...options } : options;
  }

  /** For an event that players notice even then. Its working would name its cause. */
  private unexplained(given: Working = {}): Working {
    return this.inSecret ? { secretWorking: given.secretWorking ?? given.working } : given;
  }
}

/** A player gets these very words for a hidden caster. */
export const unknownCaster = (): Refusal => new Refusal('not-found', 'That caster is not in this campaign.');
