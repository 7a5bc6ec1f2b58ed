import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { asSent, moves, opening, runs } from '../../rules/src/testing/random-play.js';
import { GM } from '../../rules/src/testing/table.js';
import { finish, planCorrection } from './index.js';
import { Campaign, correction } from './testing/campaign.js';

function planned({ timeline }: Campaign, command: any, soFar?: object) {
  const plan: any = finish(planCorrection(timeline, command, GM, 0, soFar));
  return asSent(plan.error ?? [plan.record, plan.token, plan.changes.map(({ after }: any) => after)]);
}

describe('a correction that is planned again after more play', () => {
  it('is the one that would be planned afresh', () => {
    let carriedOn = 0;
    const meanwhile = fc.tuple(moves(4), fc.option(correction(), { freq: 2, nil: undefined }));
    fc.assert(
      fc.property(moves(12), correction(true), meanwhile, (before, correct, [more, rival]) => {
        const campaign = new Campaign().play([...opening, ...before]);
        const command = asSent({ id: 'mine', ...correct(campaign.state, campaign.live) });
        const soFar: any = {};
        planned(campaign, command, soFar);
        const { redecided } = soFar;
        campaign.play(rival ? [...more, rival] : more);
        expect(planned(campaign, command, soFar)).toEqual(planned(campaign, command));
        if (redecided && soFar.redecided === redecided) carriedOn++;
      }),
      runs(80),
    );
    expect(carriedOn).toBeGreaterThan(15);
  });

  it('decides only what is new', () => {
    const campaign = new Campaign().addHawk();
    for (const id of ['first', 'second', 'third']) campaign.cast(id, 1);
    const [undo, soFar] = [{ id: 'undo', type: 'Undo', action: 'first' }, {}];
    planned(campaign, undo, soFar);
    campaign.cast('late', 1);
    const decided = jest.spyOn(campaign.timeline, 'outcomeOf');
    planned(campaign, undo, soFar);
    expect(decided.mock.calls.map(([{ id }]) => id)).toEqual(['late']);
  });
});
