import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  LogReader,
  catalogueFor,
  chartOf,
  eveningsOf,
  historyPage,
  replayFrame,
  viewAt,
  viewOf,
  withHeld,
} from '@spellstream/projections';
import { Refusal } from '@spellstream/protocol';
import { stateToJson } from '@spellstream/rules';
import type { Timeline } from '@spellstream/timeline';
import { Access, Authorized } from '../access/access.guard.js';
import { SEATS } from '../access/auth.service.js';
import { CampaignAccess } from '../access/campaign-access.js';
import type { Seat, Seating } from '../campaigns/seating.js';
import { ClientGone } from '../platform/client-gone.js';
import { CatalogueQuery, ChartQuery, HistoryQueryDto, ReplayQuery, ViewQuery } from './queries.dto.js';
import { QueryRunner } from './query-runner.js';

const noSuchAction = (): Refusal => new Refusal('not-found', 'There is no such action.');

function eyesOf(seating: Seating, asker: Seat, wanted: string | undefined): Seat {
  if (wanted === undefined) return asker;
  if (asker.role !== 'gm')
    throw new Refusal('forbidden', 'Only the GM may look as another seat. Leave out as.');
  return seating.seat(wanted);
}

function stepOf({ actions, length }: Timeline, { step, action }: ReplayQuery): number {
  if (action === undefined) return Number(step ?? length);
  if (step !== undefined) throw new Refusal('malformed', 'Give step or action, not both.');
  const position = actions.positionOf(action);
  if (position === undefined) throw noSuchAction();
  return position + 1;
}

@ApiTags('Views and history')
@Controller('campaigns/:campaign')
export class QueriesController {
  constructor(private readonly queries: QueryRunner) {}

  @Get('catalogue')
  @Access(SEATS, 'Get what the rulesets declare: sheets, inputs, tracks, tables and house rules')
  catalogue(@Authorized() access: CampaignAccess, @Query() { at }: CatalogueQuery) {
    return access.read(({ timeline }, seat) => {
      if (at === undefined) return catalogueFor(timeline.rulebook, timeline.state, seat);
      const position = new LogReader(timeline, timeline.state, seat).positionOf(at);
      if (position === undefined) throw noSuchAction();
      return catalogueFor(timeline.rulebook, timeline.stateAfter(position + 1), seat);
    });
  }

  @Get('view')
  @Access(SEATS, 'Get the view now, or just after an action')
  view(@Authorized() access: CampaignAccess, @ClientGone() gone: AbortSignal, @Query() query: ViewQuery) {
    return this.queries.short(access, gone, ({ timeline, seating, held }, seat) => {
      const viewer = eyesOf(seating, seat, query.as);
      if (query.at === undefined) return withHeld(viewOf(timeline, viewer), timeline, held.waiting, viewer);
      // The GM may name a moment of which the other seat saw nothing.
      const position = seat.role === 'gm' ? timeline.actions.positionOf(query.at) : undefined;
      if (position !== undefined) return replayFrame(timeline, viewer, position + 1).view;
      return viewAt(timeline, viewer, query.at);
    });
  }

  @Get('replay')
  @Access(
    ['gm'],
    'Get the table after a number of actions, or just after one action; the latest, with neither',
  )
  replay(@Authorized() access: CampaignAccess, @ClientGone() gone: AbortSignal, @Query() query: ReplayQuery) {
    return this.queries.short(access, gone, ({ timeline, seating }, seat) =>
      replayFrame(timeline, eyesOf(seating, seat, query.as), stepOf(timeline, query)),
    );
  }

  @Get('history')
  @Access(SEATS, 'Get a page of history, newest first')
  history(
    @Authorized() access: CampaignAccess,
    @ClientGone() gone: AbortSignal,
    @Query() query: HistoryQueryDto,
  ) {
    const wanted = { ...query, highlights: query.highlights === 'true' };
    return this.queries.long(access, gone, ({ timeline }, seat) => historyPage(timeline, seat, wanted));
  }

  @Get('evenings')
  @Access(SEATS, 'List the evenings of play, oldest first')
  evenings(@Authorized() access: CampaignAccess, @ClientGone() gone: AbortSignal) {
    return this.queries.long(access, gone, ({ timeline }, seat) => eveningsOf(timeline, seat));
  }

  @Get('chart')
  @Access(SEATS, 'Get a caster’s tracks over time')
  chart(
    @Authorized() access: CampaignAccess,
    @ClientGone() gone: AbortSignal,
    @Query() { caster }: ChartQuery,
  ) {
    return this.queries.long(access, gone, ({ timeline }, seat) => chartOf(timeline, seat, caster));
  }

  @Get('actions/:action')
  @Access(['gm'], 'Get one action, with its command as last amended')
  action(@Authorized() access: CampaignAccess, @Param('action') id: string) {
    return access.read(({ timeline }, seat) => {
      const action = timeline.actions.find(id);
      const entry = action && new LogReader(timeline, timeline.state, seat).historyEntry(action);
      if (!entry) throw noSuchAction();
      return entry;
    });
  }

  @Get('state')
  @Access(['gm'], 'Get the state that the rules decide on, for the odds lab; its shape may change')
  state(@Authorized() access: CampaignAccess, @ClientGone() gone: AbortSignal) {
    return this.queries.short(access, gone, ({ timeline }) => stateToJson(timeline.state));
  }
}
