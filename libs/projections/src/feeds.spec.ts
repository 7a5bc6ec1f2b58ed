import { expect, it } from '@jest/globals';
import { LIMITS } from '@spellstream/protocol';
import { HistoryForgotten } from '@spellstream/timeline';
import fc from 'fast-check';
import { asSent, opening, runs, type Move } from '../../rules/src/testing/random-play.js';
import { GM, playerOf } from '../../rules/src/testing/table.js';
import { Campaign, movesAndCorrections } from '../../timeline/src/testing/campaign.js';
import { Feeds, forgetOldActions, viewOf } from './index.js';
import { SCREEN, WatchedCampaign } from './testing/watched-campaign.js';

const SEATS = [GM, SCREEN, playerOf('c0'), playerOf('c1', 'c2')];

it('patches every seat to the view that it would be given afresh', () => {
  function follow(campaign: WatchedCampaign, moves: Move[]) {
    campaign.watch(...SEATS);
    for (const move of moves) {
      campaign.play([move], SEATS[2]);
      for (const seat of SEATS)
        expect(campaign.views[seat.id]).toEqual(asSent(viewOf(campaign.timeline, seat)));
    }
  }
  follow(new WatchedCampaign(), opening);
  fc.assert(
    fc.property(movesAndCorrections(true), (moves) =>
      follow(new WatchedCampaign().play(opening, SEATS[2]), moves),
    ),
    runs(25),
  );
});

it('sends one small patch to every seat that sees the same change', () => {
  const campaign = new Campaign().addHawk();
  for (let i = 0; i < LIMITS.recentLog; i++) campaign.send({ type: 'Recharge', caster: 'hawk' });
  campaign.cast('first', 1);
  const feeds = new Feeds(campaign.timeline);
  for (const seat of [GM, SCREEN, playerOf('hawk'), playerOf('wren')]) feeds.open(seat);
  campaign.cast('second', 1);

  const deliveries = feeds.refresh();
  expect(deliveries.map(({ seats }) => seats)).toEqual([['gm', 'screen', 'seat-hawk', 'seat-wren']]);
  expect(deliveries[0]!.patch.map(({ op, path }) => `${op} ${path}`)).toEqual([
    'replace /casters/hawk/tracks/tally',
    'remove /log/0',
    `add /log/${LIMITS.recentLog - 1}`,
  ]);
});

it('makes no patches for a seat whose view could not be given', () => {
  const campaign = new Campaign().addHawk();
  for (let i = 0; i < 400; i++) campaign.send({ type: 'AdvanceTime', seconds: 1 });
  const { timeline } = campaign;
  forgetOldActions(timeline, campaign.state.clock - 128);
  campaign.send({ type: 'Undo', after: timeline.actions.at(timeline.actions.start).command.id });
  const feeds = new Feeds(timeline);
  expect(() => feeds.open(playerOf('hawk'))).toThrow(HistoryForgotten);

  timeline.recall(Campaign.load(campaign.log).timeline);
  feeds.open(SCREEN);
  campaign.cast('gust', 1);
  expect(feeds.refresh().flatMap(({ seats }) => seats)).toEqual([SCREEN.id]);
});

it('is unharmed by ids and names that objects inherit', () => {
  const campaign = new WatchedCampaign().watch(GM, SCREEN);
  campaign.addHawk(66, { caster: 'toString', place: '__proto__' });
  campaign.cast('__proto__', 1, { backlash: [51] }, 'toString');
  campaign.send({ id: 'constructor', type: 'AddEffect', kind: 'a/b~c', caster: 'toString' });
  campaign.send({ type: 'Undo', action: 'add-toString' });
  campaign.send({ type: 'Redo' });
  for (const seat of [GM, SCREEN])
    expect(campaign.views[seat.id]).toEqual(asSent(viewOf(campaign.timeline, seat)));
  expect(campaign.views.screen.casters.toString.tracks.tally).toBe(67);
});
