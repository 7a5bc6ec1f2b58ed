// Holding a player's cast for the GM, and the GM's answer.
import { answerFor, heldResult } from '@spellstream/projections';
import {
  Refusal,
  fieldRefusal,
  sameJson,
  sameName,
  type CastSpell,
  type CommandAnswer,
  type HeldAnswer,
  type PlayCommand,
  type Values,
} from '@spellstream/protocol';
import { mustBeHeld } from '@spellstream/rules';
import { amendedCommand, proposeRelease, type HeldCast } from '@spellstream/timeline';
import type { Campaign } from '../campaigns/campaign.js';
import { inBrief } from '../campaigns/held-casts.js';
import type { Proposal } from '../campaigns/loaded-campaign.js';
import type { Seat } from '../campaigns/seating.js';
import { fact } from '../log/records.js';
import { accepted } from '../platform/errors.js';
import { parseAmendment } from './parse-command.js';

export const HELD: CommandAnswer = { held: true, events: [] };

export function proposePlay(campaign: Campaign, seat: Seat, command: PlayCommand): Proposal<CommandAnswer> {
  const { timeline, held } = campaign;
  const result = timeline.propose(command, seat, Date.now());
  // Other refusals come first, so that only those who may act for a caster learn of the hold.
  const mayAct = !('error' in result) || result.error.code === 'needs-dice';
  const about = command.type === 'EndEffect' ? timeline.state.effects.get(command.effect) : command;
  const waiting = about && 'caster' in about && held.of(about.caster ?? '');
  if (mayAct && waiting && mustWaitFor(waiting.command, command, seat)) {
    const wait = seat.role === 'gm' ? 'Release it or turn it down first.' : 'Wait for the answer.';
    throw new Refusal('against-rules', `This caster’s last cast is still with the GM. ${wait}`);
  }
  const record = accepted(result);
  return command.type === 'CastSpell' && mustBeHeld(timeline.rulebook, timeline.state, seat, command)
    ? { records: [fact({ type: 'CastHeld', command, seat: seat.id })], answer: HELD }
    : { records: [record], answer: answerFor(record, seat) };
}

/**
 * A held cast is decided when it is released. A player who has seen their dice must not get in first with a rest
 * that makes it safe, or spend what it needs and so call it off.
 */
function mustWaitFor(cast: CastSpell, command: PlayCommand, { role }: Seat): boolean {
  if (role === 'gm') return command.type === 'CastSpell';
  switch (command.type) {
    // It is about something that came before the cast.
    case 'Rule':
      return false;
    case 'SaveSpell':
      return sameName(command.renames ?? command.spell, cast.spell) || sameName(command.spell, cast.spell);
    case 'ForgetSpell':
      return sameName(command.spell, cast.spell);
    default:
      return true;
  }
}

/** The same answer again changes nothing, whichever desk sends it. A different one is refused. */
export function proposeAnswer(
  campaign: Campaign,
  gm: Seat,
  id: string,
  { release, change, seen }: HeldAnswer,
): Proposal<CommandAnswer> {
  if (change && !release) throw fieldRefusal('change', 'is only for a cast that is released');
  const held = campaign.held.find(id);
  if (!held) return { records: [], answer: earlierAnswer(campaign, gm, id, { release, change }) };
  campaign.checkNotArchived();
  if (!release)
    return { records: [fact({ type: 'CastTurnedDown', ...inBrief(held) })], answer: { events: [] } };
  if (seen) checkStillGives(campaign, gm, held, seen);
  const how = { by: gm.id, at: Date.now(), change: checkedChange(held.command, change) };
  const record = accepted(proposeRelease(campaign.timeline, held, how));
  return { records: [record], answer: answerFor(record, gm) };
}

function checkStillGives({ timeline }: Campaign, gm: Seat, held: HeldCast, seen: Values): void {
  const now = heldResult(timeline, held, gm);
  if (!sameJson(seen.events, 'error' in now ? [] : now.events))
    throw new Refusal('outdated', 'What this cast would do has changed. Look again before you release it.');
}

export function waitingCast({ held }: Campaign, id: string): HeldCast {
  const cast = held.find(id);
  if (!cast) throw notHeld();
  return cast;
}

export function checkedChange(command: CastSpell, change: Values = {}): Values {
  const fixed = ['id', 'type'].find((field) => field in change);
  if (fixed) throw fieldRefusal(`change.${fixed}`, 'cannot be changed');
  return parseAmendment({ id: command.id, type: 'Amend', action: command.id, change }, command).change;
}

const notHeld = (): Refusal => new Refusal('not-found', 'There is no such held cast.');

function earlierAnswer(
  { held, timeline }: Campaign,
  gm: Seat,
  id: string,
  answer: HeldAnswer,
): CommandAnswer {
  if (held.turnedDown.has(id)) {
    if (answer.release) throw new Refusal('outdated', 'That cast has been turned down already.');
    return { events: [] };
  }
  const record = timeline.actions.find(id)?.first;
  if (!record?.released) throw notHeld();
  const sent = (record.released.sent ?? record.command) as CastSpell;
  if (answer.release && sameJson(amendedCommand(sent, checkedChange(sent, answer.change)), record.command))
    return answerFor(record, gm);
  throw new Refusal('outdated', 'That cast has been released already. Edit or undo it in the log.');
}
