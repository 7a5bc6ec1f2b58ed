import { Refusal, type OddsLine } from '@spellstream/protocol';
import { castSpell, prepareCast, type CastRequest } from '../commands/cast.js';
import { whatBlocksCasting } from '../effects.js';
import type { Rulebook } from '../rulebook.js';
import type { CountedOdds } from '../ruleset.js';
import type { CampaignState, RecordedEvent } from '../state.js';
import { Turn } from '../turn.js';
import { BranchingDice } from './branching-dice.js';

const MOST_BRANCHES = 20_000;

export const doesHarm = (event: RecordedEvent): boolean =>
  event.type === 'BacklashRolled' && event.severity !== 'none';

/** Decides the cast once for each way in which its dice can fall. */
function* everyOutcome(
  rulebook: Rulebook,
  state: CampaignState,
  request: CastRequest,
): Generator<{ turn: Turn; chance: number }> {
  const dice = new BranchingDice();
  let branches = 0;
  do {
    if (++branches > MOST_BRANCHES) {
      throw new Refusal('too-large', 'This cast can end in too many ways to count its odds.');
    }
    const turn = new Turn(rulebook, state, 'odds', dice);
    castSpell(turn, request);
    yield { turn, chance: dice.chance };
  } while (dice.advance());
}

export function countOdds(rulebook: Rulebook, state: CampaignState, request: CastRequest): CountedOdds {
  const turn = new Turn(rulebook, state, 'odds', new BranchingDice());
  const { ruleset, caster, cast } = prepareCast(turn, request);
  const block = whatBlocksCasting(turn, caster);
  if (block)
    return { success: 0, blocked: true, lines: [], backlash: 0, death: 0, costs: [], notes: [block.title] };
  const odds =
    ruleset.odds?.(turn, caster, cast) ?? countBranches(everyOutcome(rulebook, state, request), caster.id);
  return { notes: ruleset.advise?.(turn, caster, cast), ...odds };
}

function countBranches(outcomes: Iterable<{ turn: Turn; chance: number }>, caster: string): CountedOdds {
  const odds = { success: 0, blocked: false, backlash: 0, death: 0 };
  const lines = new Map<string, OddsLine>();
  const costs: Map<string, number>[] = [];
  for (const { turn, chance } of outcomes) {
    const rows = new Map<string, Omit<OddsLine, 'chance'>>();
    const cost = new Map<string, number>();
    for (const event of turn.events) {
      if (event.type === 'SpellCast' && event.outcome === 'success') odds.success += chance;
      if (event.type === 'SpellCast' && event.outcome === 'blocked') odds.blocked = true;
      if (event.type === 'BacklashRolled')
        rows.set(event.row, { row: event.row, title: event.title, severity: event.severity });
      if (event.type === 'StrainGained' && rows.size === 0)
        cost.set(event.track, (cost.get(event.track) ?? 0) + event.amount);
    }
    for (const [key, row] of rows) lines.set(key, { ...row, chance: chance + (lines.get(key)?.chance ?? 0) });
    if (turn.events.some(doesHarm)) odds.backlash += chance;
    if (turn.caster(caster).status === 'dead') odds.death += chance;
    costs.push(cost);
  }
  return { ...odds, lines: [...lines.values()], costs: ranges(costs) };
}

function ranges(costs: readonly Map<string, number>[]): CountedOdds['costs'] {
  return [...new Set(costs.flatMap((cost) => [...cost.keys()]))].map((track) => {
    const amounts = [...new Set(costs.map((cost) => cost.get(track) ?? 0))];
    return { track, min: Math.min(...amounts), max: Math.max(...amounts) };
  });
}
