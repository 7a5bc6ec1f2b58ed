import {
  COMPANION,
  DAMAGE_TAKEN,
  dayOf,
  describeDuration,
  isDamageTrack,
  plural,
  signed,
  trackName,
  type EffectRef,
  type LogLine,
  type RowDeclaration,
  type ShownEvent,
  type Tone,
  type TrackChanged,
  type Values,
  type Viewer,
} from '@spellstream/protocol';
import {
  declared,
  labelAt,
  labelOf,
  trackLabels,
  valueInWords,
  type CampaignState,
  type Rulebook,
  type Ruleset,
} from '@spellstream/rules';
import type { Timeline } from '@spellstream/timeline';
import { eventsToTell, type EventToTell } from './events-to-tell.js';
import { rulebookFor } from './known-rules.js';

const OUTCOME_WORDS = { success: '', failure: ', and fails', blocked: ', but nothing happens' } as const;

const STATUS_WORDS = {
  active: 'is back in play',
  dead: 'is dead',
  transformed: 'is transformed',
  lost: 'is lost',
  retired: 'retires',
} as const;

const lasting = (seconds: number | null | undefined): string =>
  seconds === undefined
    ? ''
    : seconds === null
      ? ', until it is ended'
      : `, for ${describeDuration(seconds)}`;

const line = (text: string, tone?: Tone): LogLine => (tone ? { text, tone } : { text });

const ROW_TONES = { none: 'good', mild: 'bad', serious: 'bad', deadly: 'deadly' } as const;

function rowLine(lead: string, { title, text, severity }: RowDeclaration): LogLine {
  const stop = /[.!?…”"]$/.test(title) ? '' : '.';
  return { text: `${lead}${title}${stop}${text ? ` ${text}` : ''}`, tone: ROW_TONES[severity], rolled: true };
}

/** Puts events into words. It is given only what its viewer may see, so its words cannot say more. */
export class Narrator {
  constructor(
    private readonly timeline: Timeline,
    private readonly state: CampaignState,
    private readonly viewer: Viewer,
    private readonly action?: string,
  ) {}

  /** For one action's events. It words them by the ruleset that each caster had then. */
  of(action: string): Narrator {
    return new Narrator(this.timeline, this.state, this.viewer, action);
  }

  private get rulebook(): Rulebook {
    return rulebookFor(this.timeline.rulebook, this.state, this.viewer);
  }

  /** The headline comes first. */
  lines(events: readonly ShownEvent[]): LogLine[] {
    const lines: LogLine[] = [];
    for (const event of eventsToTell(events)) {
      const told = this.tell(event, lines.length === 0, events);
      if (!told) continue;
      if (event.clock !== undefined)
        told.text += `, ${event.type === 'EffectEased' ? 'by' : 'on'} day ${dayOf(event.clock)}`;
      // A sheet's line already holds its working.
      if (event.working !== undefined && !('sheet' in event)) told.working = event.working;
      if (event.secret) told.secret = true;
      lines.push(told);
    }
    return lines;
  }

  name(id: string): string {
    const caster = this.state.casters.get(id);
    const name =
      this.viewer.role === 'gm'
        ? ((caster && labelOf(this.state, caster)) ?? this.timeline.actions.introducedAs(id))
        : caster?.knownAs;
    return name ?? 'Someone';
  }

  /** A `first` line has no headline above it to say whom it is about. */
  private tell(event: EventToTell, first: boolean, all: readonly ShownEvent[]): LogLine | undefined {
    const who = 'caster' in event && event.caster !== undefined ? this.name(event.caster) : '';
    switch (event.type) {
      case 'CasterAdded':
        return line(
          `${event.name} joins the table${event.hidden ? ', hidden' : event.veiled ? ', veiled' : ''}`,
        );
      case 'CasterUpdated':
        if (event.name !== undefined) return line(`A caster is now called ${event.name}`);
        if (event.sheet)
          return line(
            `${who}’s sheet changes: ${event.working ?? this.sheetFields(event.caster, event.sheet)}`,
          );
        if (event.veiled !== undefined) return line(`${who} is ${event.veiled ? 'veiled' : 'unveiled'}`);
        return line(`${who} is ${event.hidden ? 'hidden from' : 'shown to'} the players`);
      case 'CasterAppeared':
        return line(`${who} appears`);
      case 'CasterMoved':
        return line(`${who} moves to ${event.place}`);
      case 'StatusChanged':
        if (event.undecided) return line(`${who} falls, and their fate is for the GM to say`, 'deadly');
        return line(
          `${who} ${STATUS_WORDS[event.status]}`,
          event.status === 'active' ? 'good' : event.status === 'retired' ? undefined : 'deadly',
        );
      case 'SpellCast': {
        // A row may let a failed spell go off after all.
        const goesWrong = event.outcome === 'failure' && all.some(({ type }) => type === 'BacklashRolled');
        const outcome = goesWrong ? ', and it goes wrong' : OUTCOME_WORDS[event.outcome];
        const text = `${who} casts ${event.spell}${outcome}${event.text ? ` (${event.text})` : ''}`;
        return line(text, event.outcome === 'success' ? undefined : 'bad');
      }
      case 'AbilityUsed': {
        const text = `${who} uses ${event.label}${OUTCOME_WORDS[event.outcome]}${event.text ? ` (${event.text})` : ''}`;
        return line(text, event.outcome === 'success' ? undefined : 'bad');
      }
      case 'Rested':
        return line(event.label === 'Rest' ? `${who} rests` : `${who}: ${event.label}`, 'good');
      case 'SpellSaved':
        return line(
          event.was === undefined
            ? `${who} prepares ${event.spell}`
            : `${who}’s ${event.was} is now called ${event.spell}`,
        );
      case 'SpellForgotten':
        return line(`${event.spell} leaves ${who}’s spellbook`);
      case 'SpellLost':
        return line(`${who} loses ${event.spell} until ${event.text}`, 'bad');
      case 'SpellRegained':
        return line(`${who} has ${event.spell} back`, 'good');
      case 'SpellTrackChanged': {
        const ruleset = this.rulesetOf(event.caster);
        const label =
          declared(ruleset?.spells?.tracks, event.track)?.label ??
          this.former(ruleset?.id, 'spell-track', event.track);
        return line(`${who}’s ${event.spell}: ${label} ${signed(event.amount)}`);
      }
      case 'RulesetSaved':
        return line(`The ruleset “${event.name}” is saved`);
      case 'RulesetDeleted':
        return line(`The ruleset “${event.name}” is deleted`);
      case 'CasterCarriedOver':
        return line(`${who} is carried over to the new rules`);
      case 'BacklashRolled':
        return rowLine(first ? `${who}: ` : '', event);
      case 'TableRolled':
        return rowLine(`${event.name}${who && `, for ${who}`}: `, event);
      case 'TableSaved':
        return line(
          `The table “${event.name}” is saved${event.replaces ? ', and casts now roll on it' : ''}`,
        );
      case 'TableDeleted':
        return line(`The table “${event.name}” is deleted`);
      case 'StrainGained':
        return line(`${first ? `${who}: ` : ''}${this.track(event)} ${signed(event.amount)}`);
      case 'TrackChanged':
        return line(
          `${who}: ${this.track(event)} ${signed(event.amount)}`,
          this.hurts(event) ? 'bad' : undefined,
        );
      case 'Recharged':
        if (event.amount === 0 && !event.believed) return line(`${who} recovers nothing`);
        return line(
          `${who} recovers: ${this.track(event)} −${event.amount}${event.believed === undefined || event.believed === event.amount ? '' : ` (believes −${event.believed})`}`,
          'good',
        );
      case 'TrackSet':
        return line(`${who}: ${this.track(event)} is set to ${event.value}`);
      case 'TruthLearned':
        return line(`${who}: ${this.track(event)} is certain again`, event.revealed ? 'omen' : undefined);
      case 'OmenFelt':
        return line(first ? `${who}: ${event.text}` : event.text, 'omen');
      case 'Noted':
        return line(
          who ? `${who}: ${event.text}` : event.text,
          event.note === 'revealed' ? 'omen' : undefined,
        );
      case 'SpellScribed':
        return line(`${who} scribes ${event.spell} ${event.text}`);
      case 'EffectStarted':
        if (event.seconds === null && event.data?.permanent) return line(`${this.effect(event)}, for good`);
        return line(`${this.effect(event)}${lasting(event.seconds)}`);
      case 'EffectEased':
        return line(`${this.effect(event)} eases by ${event.amount}`);
      case 'EffectRetimed':
        return line(`${this.effect(event)} goes on${lasting(event.seconds)}`);
      case 'EffectRevealed':
        return line(`Revealed: ${this.effect(event)}`, 'omen');
      case 'EffectEnded':
        return line(`${this.effect(event)} ${event.apparent ? 'seems to end' : 'ends'}`);
      case 'PlaceRenamed':
        return line(`${event.from} is now called ${event.to}`);
      case 'ActionRevealed':
        return line(`The GM reveals what happened${event.seat === undefined ? '' : ', to one seat'}`, 'omen');
      case 'Narrated':
        return { ...line(event.text, 'voice'), ...(event.seat !== undefined && { whisper: event.seat }) };
      case 'RulesetsChosen':
        return line(`The table plays: ${event.names.join(', ') || 'nothing in particular'}`);
      case 'NoteSet': {
        const about = `The private note on ${who || (event.place ?? 'the campaign')}`;
        return event.text ? { text: `${about} is saved`, working: event.text } : line(`${about} is emptied`);
      }
      case 'FightStarted':
        return line('A fight begins');
      case 'FightEnded':
        return line('The fight ends');
      case 'EveningStarted':
        return line(`A new evening begins${event.title === undefined ? '' : `: ${event.title}`}`);
      case 'TimeAdvanced':
        return line(
          `${event.rest ? 'The party rests for' : 'Time passes:'} ${describeDuration(event.seconds)}`,
        );
      case 'RulingOpened':
        return line(event.toOwner ? `${who} is asked: ${event.text}` : 'A ruling waits for the GM');
      case 'RulingAnswered':
        if (event.answer !== undefined)
          return line(
            `${who}: ${event.text} → ${[event.answer, event.note].filter(Boolean).join('. ') || 'Done'}`,
          );
        return line(`Ruled: ${event.text}${event.note ? ` → ${event.note}` : ''}`);
      case 'HouseRulesSet':
        return line(`House rules change. ${this.houseRules(event.rules)}`);
      case 'BeliefFormed':
      case 'Remembered':
        return undefined;
    }
  }

  private effect({ title, caster, place }: EffectRef): string {
    return `${title} (${caster === undefined ? place : this.name(caster)})`;
  }

  private hurts({ caster, track, amount }: TrackChanged): boolean {
    const { spent } = declared(this.rulesetOf(caster)?.tracks, track) ?? {};
    return (isDamageTrack(track) || track === DAMAGE_TAKEN) && (spent ? amount < 0 : amount > 0);
  }

  private track({ caster, track }: { caster: string; track: string }): string {
    // A caster who is undone has no ruleset to ask.
    const own = this.rulesetOf(caster);
    const rulesets = own ? [own] : [...this.rulebook.rulesets, this.rulebook.ruleset(COMPANION)];
    const found = rulesets.map(({ tracks }) => declared(tracks, track)).find(Boolean);
    const label = own && found?.namedBy && trackLabels(own, this.state.casters.get(caster)!)?.[track];
    if (found) return trackName(label ? { ...found, label } : found);
    return track === DAMAGE_TAKEN ? 'Damage' : this.former(own?.id, 'track', track);
  }

  /** The label of something that a later version of its ruleset has dropped. */
  private former(ruleset: string | undefined, kind: string, key: string): string {
    return this.state.formerLabels[`${ruleset}/${kind}/${key}`] ?? key;
  }

  private sheetFields(caster: string, sheet: Values): string {
    const fields = this.rulesetOf(caster)?.sheet;
    if (!fields) return plural(Object.keys(sheet).length, 'field');
    return Object.keys(sheet)
      .map((name) => labelAt(fields, [name]))
      .join('; ');
  }

  private rulesetOf(id: string): Ruleset | undefined {
    const caster = this.state.casters.get(id);
    const { action, timeline } = this;
    const then = caster?.formerRulesets?.find(
      ({ until }) => action !== undefined && timeline.actions.precedesChange(action, until),
    );
    return caster && this.rulebook.ruleset((then ?? caster).ruleset);
  }

  private houseRules(rules: Values): string {
    const fields = this.rulebook.houseRules;
    return Object.entries(rules)
      .map(([name, value]) => {
        const label = declared(fields, name)?.label ?? this.former(name.split('.')[0], 'house', name);
        return `${label}: ${valueInWords(fields, [name], value)}`;
      })
      .join('. ');
  }
}
