// Runs a document's steps for one caster. Where there are secrets they run again, as players understand them, and
// players get the working of that second run. So no author has to say which sums may be shown.
import { Refusal, type CastOutcome, type DieRolled, type Values } from '@spellstream/protocol';
import { dequal } from 'dequal';
import { PlayedDice } from '../dice.js';
import { whatBlocksCasting, witnesses } from '../effects.js';
import { asBelieved, believedState } from '../knowledge.js';
import type { CasterRef, Turn } from '../ruleset.js';
import type { CampaignState, RecordedEvent } from '../state.js';
import { tablesOfDie } from '../tables/find-table.js';
import { ActionTurn } from '../turn.js';
import { EVERYONE, believe } from './as-known.js';
import { joinWorking } from './formula/explain.js';
import type { Action, Program, Start } from './program.js';
import { effectsAround, runBlock } from './run.js';
import { isPrivate } from '../veil.js';

export interface Deed extends Start {
  readonly block: string;
  readonly spell?: string;
  /** For a cast or an ability: records its event. */
  readonly record?: (outcome: CastOutcome) => void;
  /** What players take these to be, if they are not told all of them. */
  readonly asKnown?: Pick<Start, 'input' | 'locals'>;
}

/** From a `refuse` step, or from a price that cannot be paid. */
export class RuleRefusal extends Refusal {}

/** A run for the players has come to a die that they have not seen. */
class UnseenDie extends Error {}
const UNSEEN_DIE = new UnseenDie();

export const KNOWN_DATA = 'as.known';

const actions = new WeakMap<Turn, Action>();

/** The action that this caster's steps are part of, if some are running. */
export function actionOf(turn: Turn, who: CasterRef): Action | undefined {
  const action = actions.get(turn);
  return action?.who.id === who.id ? action : undefined;
}

export function act(turn: Turn, program: Program, who: CasterRef, deed: Deed): void {
  const current = actionOf(turn, who);
  if (current) return runBlock(current, deed.block, deed);
  if (turn.dice.trial) return perform(turn, program, who, deed);

  const { state } = turn;
  const [firstEvent, firstDie] = [turn.events.length, turn.dice.rolled?.length];
  const hasSecrets = involvesSecrets(turn, program, who, deed);
  const hadSecrets = hasSecrets || !program.open.blocks.has(deed.block);
  perform(turn, program, who, deed, { hasSecrets });
  const dice = turn.dice.rolled?.slice(firstDie) ?? [];
  if (turn.inSecret || isPrivate(turn.caster(who.id)) || !(hadSecrets || dice.some(({ secret }) => secret)))
    return;

  const events = turn.events.slice(firstEvent);
  const known = turnForPlayers(turn, state, facesSeen(turn, program, dice));
  const record = (): void =>
    known.emit({
      ...events[0]!,
      outcome: 'success',
      text: undefined,
      asKnown: undefined,
      working: undefined,
      secretWorking: undefined,
    } as RecordedEvent);
  untilUnseen(
    () =>
      perform(known, program.open, who, {
        ...deed,
        ...deed.asKnown,
        line: undefined,
        record: deed.record && record,
      }),
    Refusal,
  );
  takeWorking(events, known.events);
  keepWhatIsKnown(events, known.events);
  const { memory } = asBelieved(known.caster(who.id), EVERYONE.id);
  for (const key of program.counters) believe(turn, who, key, memory[key] ?? 0);
}

/** Throws the refusal that the caster's player could foresee. It comes before any die, so no more is run. */
export function foresee(turn: Turn, program: Program, who: CasterRef, deed: Deed): void {
  // Each run of the odds is refused by its own steps.
  if (turn.dice.trial) return;
  // With nothing to hide and nothing to block it, so is the action itself.
  if (!involvesSecrets(turn, program, who, deed) && !whatBlocksCasting(turn, turn.caster(who.id))) return;
  const isHidden = isPrivate(turn.caster(who.id));
  const tried = isHidden
    ? new ActionTurn(turn.rulebook, turn.state, turn.action, replayed({}))
    : turnForPlayers(turn, turn.state, {});
  const record = (outcome: CastOutcome): void =>
    tried.emit({ type: 'AbilityUsed', caster: who.id, ability: '', label: '', outcome });
  untilUnseen(() => perform(tried, isHidden ? program : program.open, who, { ...deed, record }));
}

/** With `hasSecrets`, a refusal that was not foreseen comes of a secret, and must not tell it. */
function perform(
  turn: Turn,
  program: Program,
  who: CasterRef,
  deed: Deed,
  { hasSecrets = false } = {},
): void {
  const isTrial = turn.dice.trial !== undefined;
  const action: Action = {
    turn,
    program,
    who,
    isTrial,
    spell: deed.spell,
    rolls: [],
    hasRolled: false,
    deferred: new Map(),
    running: [],
    secrets: hasSecrets && !isPrivate(turn.caster(who.id)) ? { knownInput: deed.asKnown?.input } : undefined,
  };
  if (deed.record) {
    deed.record('success');
    action.headline = turn.events.at(-1) as Action['headline'];
  }
  const { headline } = action;
  const outer = actions.get(turn);
  actions.set(turn, action);
  try {
    const { input, locals, line = headline, trail, before } = deed;
    runBlock(action, deed.block, { input, locals, line, trail, before });
  } catch (thrown) {
    if (!(hasSecrets && headline && thrown instanceof RuleRefusal)) throw thrown;
    Object.assign(headline, {
      outcome: 'blocked',
      text: undefined,
      asKnown: undefined,
      secretWorking: `stopped by: ${thrown.message}`,
    });
  } finally {
    if (outer) actions.set(turn, outer);
    else actions.delete(turn);
    if (headline && !isTrial && headline.outcome !== 'blocked') {
      const { sentences = [], isWhole } = action.verdict ?? {};
      headline.working = joinWorking(isWhole ? sentences : [...action.rolls, ...sentences]);
    }
  }
}

function involvesSecrets(turn: Turn, program: Program, who: CasterRef, deed: Deed): boolean {
  const caster = turn.caster(who.id);
  return (
    program.hasSecrets ||
    deed.asKnown !== undefined ||
    caster.belief !== undefined ||
    Object.keys(caster.believedMemory ?? {}).length > 0 ||
    effectsAround(turn, caster).some(({ sightings }) => witnesses(sightings).seen !== 'open')
  );
}

function untilUnseen(work: () => void, ...others: (new (...args: never[]) => Error)[]): void {
  try {
    work();
  } catch (thrown) {
    if (![UnseenDie, ...others].some((kind) => thrown instanceof kind)) throw thrown;
  }
}

const replayed = (typed: Record<string, number[]>): PlayedDice =>
  new PlayedDice({
    ...{ typed, strict: false, earlier: [], asks: () => false },
    stream() {
      throw UNSEEN_DIE;
    },
  });

function turnForPlayers(turn: Turn, state: CampaignState, faces: Record<string, number[]>): Turn {
  const known = new ActionTurn(
    turn.rulebook.forPlayers,
    believedState(state, EVERYONE),
    turn.action,
    replayed(faces),
    turn.earlierEvents,
  );
  known.elapsed = turn.elapsed;
  return known;
}

/** A table's secret die is among them, since players see the open row that it gave. */
function facesSeen(turn: Turn, program: Program, dice: readonly DieRolled[]): Record<string, number[]> {
  const ruleset = turn.rulebook.ruleset(program.id);
  const faces = new Map<string, number[]>();
  for (const { purpose, face, secret } of dice) {
    if (
      secret &&
      purpose !== 'table' &&
      purpose !== 'lasts' &&
      tablesOfDie(turn.state, ruleset, purpose.split(':')[0]!).length === 0
    )
      continue;
    if (!faces.has(purpose)) faces.set(purpose, []);
    faces.get(purpose)!.push(face);
  }
  return Object.fromEntries(faces);
}

const whatHappened = (event: RecordedEvent): Values =>
  Object.fromEntries(
    Object.entries({ ...event, ...event.asKnown }).filter(
      ([key, value]) =>
        value !== undefined && !['working', 'secretWorking', 'shownRow', 'asKnown'].includes(key),
    ),
  );

/** An event that players would not have expected comes to them with no working. */
export function takeWorking(events: readonly RecordedEvent[], expected: readonly RecordedEvent[]): void {
  const left = expected
    .filter(({ seen }) => seen === 'open')
    .map((event) => ({ event, what: whatHappened(event) }));
  for (const event of events) {
    if (event.seen !== 'open') continue;
    const what = whatHappened(event);
    const at = left.findIndex((one) => dequal(one.what, what));
    const truth = event.secretWorking ?? event.working;
    event.working = at < 0 ? undefined : left.splice(at, 1)[0]!.event.working;
    event.secretWorking = truth === event.working ? undefined : truth;
  }
}

/** A question's data holds the players' version of itself, for the working of its answer. */
function keepWhatIsKnown(events: readonly RecordedEvent[], expected: readonly RecordedEvent[]): void {
  const asked = expected.filter((event) => event.type === 'RulingOpened');
  for (const event of events) {
    if (event.type !== 'RulingOpened' || !event.data) continue;
    const at = asked.findIndex(({ kind }) => kind === event.kind);
    const known = (at < 0 ? undefined : asked.splice(at, 1)[0]!.data) ?? {};
    if (!dequal(known, event.data)) Object.assign(event.data, { [KNOWN_DATA]: known });
  }
}
