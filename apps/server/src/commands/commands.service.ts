import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { answerFor, proposeCorrection } from '@spellstream/projections';
import { Refusal, isCorrection, sameJson, type Command, type CommandAnswer } from '@spellstream/protocol';
import { finish, type PlanningSoFar, type Steps } from '@spellstream/timeline';
import type { CampaignAccess } from '../access/campaign-access.js';
import type { Campaign } from '../campaigns/campaign.js';
import type { Proposal } from '../campaigns/loaded-campaign.js';
import type { Seat } from '../campaigns/seating.js';
import { accepted } from '../platform/errors.js';
import { Metrics } from '../platform/metrics.js';
import { inSlices } from '../platform/time-slices.js';
import { HELD, proposePlay } from './holding.js';
import { parseAmendment, parseCommand } from './parse-command.js';

/** The path of every command, from HTTP or a socket. */
@Injectable()
export class CommandsService {
  private turnEnded?: Promise<void>;

  constructor(private readonly metrics: Metrics) {}

  /** Resolves once the command is durable and its patches are sent. */
  async send(access: CampaignAccess, raw: unknown): Promise<CommandAnswer> {
    const started = performance.now();
    await this.withOthersArriving();
    const { id, role } = access.caller;
    if (role === 'screen')
      throw new Refusal('forbidden', 'The table screen only watches. Use a player’s or the GM’s link.');
    const command = parseCommand(raw);
    const answer = await access.loaded.queueOf(id)(() =>
      isCorrection(command)
        ? correct(access, command)
        : access.write((campaign, seat) => finish(propose(campaign, seat, command))),
    );
    this.metrics.commandSeconds.observe((performance.now() - started) / 1000);
    return answer;
  }

  /**
   * The commands that arrive in one turn of the event loop then take each step side by side. A busy server
   * does far more that way, since the code for a step is still in the processor's cache.
   */
  private withOthersArriving(): Promise<void> {
    return (this.turnEnded ??= nextTurn().then(() => (this.turnEnded = undefined)));
  }
}

/** A correction can take long to work out, so play goes on meanwhile. In its turn, only that play is left to decide. */
async function correct(access: CampaignAccess, command: Command): Promise<CommandAnswer> {
  const soFar: PlanningSoFar = {};
  await access.query((campaign, seat) => propose(campaign, seat, command, soFar));
  return access.write((campaign, seat) => inSlices(propose(campaign, seat, command, soFar)));
}

function* propose(
  campaign: Campaign,
  seat: Seat,
  sent: Command,
  soFar?: PlanningSoFar,
): Steps<Proposal<CommandAnswer>> {
  const { timeline } = campaign;
  const command = seat.role === 'gm' ? checkedAgainst(campaign, sent) : sent;
  const answer = answerToResend(campaign, seat, command);
  if (answer) return { records: [], answer };
  campaign.checkNotArchived();
  if (!isCorrection(command)) return proposePlay(campaign, seat, command);
  const record = accepted(yield* proposeCorrection(timeline, command, seat, Date.now(), soFar));
  return { records: [record], answer: answerFor(record, seat) };
}

/** Nothing, if the id is new. A cast that was held gets the answer that holds now. */
function answerToResend(
  { timeline, held }: Campaign,
  seat: Seat,
  command: Command,
): CommandAnswer | undefined {
  const waiting = held.find(command.id);
  const turnedDown = held.turnedDown.get(command.id);
  const played = timeline.actions.recordOf(command.id);
  const earlier = played ?? waiting ?? turnedDown;
  if (!earlier) return undefined;
  if (earlier.seat === seat.id) {
    const sent = (played?.kind === 'action' && played.released?.sent) || (played ?? waiting)?.command;
    if (sameJson(sent, command)) return played ? answerFor(played, seat) : HELD;
    if (turnedDown && command.type === 'CastSpell')
      throw new Refusal('against-rules', 'The GM turned this cast down.');
  }
  throw new Refusal('id-taken', `id "${command.id}" names another command. Pick a new, random one.`);
}

/** The checks on a GM's command that need the campaign, and that the rules cannot make. */
function checkedAgainst({ timeline, seating }: Campaign, sent: Command): Command {
  const original = sent.type === 'Amend' ? timeline.actions.find(sent.action)?.command : undefined;
  const command = sent.type === 'Amend' && original ? parseAmendment(sent, original) : sent;
  const confidant = command.type === 'Amend' ? command.change.seat : 'seat' in command && command.seat;
  if (typeof confidant === 'string') seating.seat(confidant);
  return command;
}
