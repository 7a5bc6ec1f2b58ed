// What a ruleset can read, roll and record while an action is decided.
import type { CasterStatus, DomainEvent, RowDeclaration, SpellResult, Values } from '@spellstream/protocol';
import type { Dice, Die } from './dice.js';
import type { Audience, CampaignState, Caster, RecordedEvent, Working } from './state.js';

export type EventOptions = Partial<Audience> & Working;

/** Only the id is read, so a caster from earlier in the turn still names the right one. */
export type CasterRef = Pick<Caster, 'id'>;

/** A spell as it stands. One that is not in the book has the default fields and no results. */
export interface SpellNow {
  readonly name: string;
  readonly fields: Values;
  readonly results: readonly SpellResult[];
  /** While it is lost: what brings it back. */
  readonly lost?: { readonly until: string; readonly text: string };
  readonly tracks: Readonly<Record<string, number>>;
  /** For the tracks that have a maximum. */
  readonly limits: Readonly<Record<string, number>>;
}

/** All of a `Turn` but its rulebook. */
export interface TurnMethods {
  readonly state: CampaignState;
  readonly action: string;
  readonly dice: Dice;
  readonly events: readonly RecordedEvent[];
  /** In a correction: the events that this action gave before. */
  readonly earlierEvents: readonly RecordedEvent[];
  /** True within `secretly`. */
  readonly inSecret: boolean;
  /** Within an advance: the seconds that have passed, which the state's clock does not yet show. */
  elapsed?: number;
  /** How much the steps of documents have done so far, which has a limit. */
  work: number;

  /** An event is open unless it is marked otherwise or is about a hidden or veiled caster. */
  emit(event: DomainEvent, options?: EventOptions): void;
  /** Within `work`, dice, rows, notes and new effects are secret. Changes to tracks show, but not their working. */
  secretly(secret: boolean, work: () => void): void;

  caster(id: string): Caster;
  /** Its value now, whether stored or derived. */
  track(who: CasterRef, track: string): number;
  /** The most that a track can hold. */
  maximum(who: CasterRef, track: string): number;
  /** The other active casters in that place, of any ruleset, in the order in which they were added. */
  nearby(who: CasterRef): Caster[];
  recall(who: CasterRef, key: string): number;
  row(who: CasterRef, key: string): RowDeclaration;
  spell(who: CasterRef, name: string): SpellNow;
  /** Those in the book, and those that were forgotten while lost or spent. */
  spells(who: CasterRef): SpellNow[];

  die(who: CasterRef, purpose: string): Die;
  /**
   * One face. Odds try each face in turn, or just one for each distinct `reading`: give one when faces count
   * alike (`face => face <= 4`), and `() => 0` for a die that changes no outcome, row, cost or death.
   */
  roll(who: CasterRef, purpose: string, reading?: (face: number) => unknown): number;
  rollPool(who: CasterRef, purpose: string, count: number, succeeds: (face: number) => boolean): number[];

  /** Records a row that no table gave. */
  backlash(who: CasterRef, row: string, details?: Working & { text?: string; figures?: Values }): void;
  /** The price of casting. */
  gainStrain(who: CasterRef, track: string, amount: number, working?: Working): void;
  /** Any other change to a track. It stops at 0 and at the maximum, and only what changed is recorded. */
  changeTrack(who: CasterRef, track: string, amount: number, working?: Working): void;
  setStatus(who: CasterRef, status: CasterStatus, working?: Working): void;
  /** The log puts the caster's name before `text`. */
  note(who: CasterRef, note: string, text: string, options?: EventOptions & { figures?: Values }): void;
  /** Sets a private number. In secret, players' odds go on using the old one. */
  remember(who: CasterRef, key: string, value: number): void;
  /** Adds to a private number, and in the open to what players take it to be. */
  count(who: CasterRef, key: string, by: number): void;
  /** The rest whose key is `until` brings it back. For any other key, `regainSpell` does. `text`: "a penance". */
  loseSpell(who: CasterRef, name: string, lost: { until: string; text: string }, working?: Working): void;
  regainSpell(who: CasterRef, name: string, working?: Working): void;
  /** It stops at 0 and at the maximum. */
  changeSpellTrack(who: CasterRef, name: string, track: string, by: number, working?: Working): void;
  /** A question for the GM, who is shown the caster's name beside `text`. */
  openRuling(who: CasterRef | undefined, kind: string, text: string, data?: Values): void;
  /** A ruling that the GM answers by picking who takes `damage`, which is a number or dice such as `3d6`. */
  openDamage(who: CasterRef | undefined, kind: string, text: string, damage: string): void;
  /**
   * A ruling that the caster's player may answer too, unless it is asked in secret. The action goes on as if the
   * defaults of its `asks` had been chosen, so `answer` does only what another choice adds.
   */
  ask(who: CasterRef, kind: string, text: string, data?: Values): void;
}
