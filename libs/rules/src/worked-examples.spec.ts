import { describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { standardRulebook } from './registry.js';
import { Table, ofType } from './testing/table.js';

const inAnyOrder = (effects: any[]) =>
  effects
    .map(({ kind, caster, place, endsAt }) =>
      JSON.stringify([kind, caster, place, kind === 'stat-halved' || endsAt]),
    )
    .sort();

describe.each(standardRulebook.rulesets.map(({ id }) => id))('worked examples of %s', (ruleset) => {
  const cases: any[] = JSON.parse(
    readFileSync(new URL(`../examples/${ruleset}.json`, import.meta.url), 'utf8'),
  );

  it.each(cases)('$name', ({ steps }) => {
    const table = new Table();
    for (const { command, expect: expected } of steps) {
      const named = command.effect;
      const effect =
        named && table.effects.find(({ kind, caster }) => kind === named.kind && caster === named.caster)?.id;
      const { error, events } = table.try({ ...command, ...(named && { effect }) });

      if (expected.refused) expect(['not-found', 'against-rules']).toContain(error?.code);
      else expect(error).toBeUndefined();
      if (expected.outcome) {
        expect(ofType(events, 'SpellCast')).toMatchObject([{ outcome: expected.outcome }]);
        expect(ofType(events, 'BacklashRolled')).toMatchObject(expected.rows);
      }
      const casters = [...table.state.casters.values()].map(({ id, status }) => [
        id,
        { status, tracks: table.tracks(id) },
      ]);
      expect(Object.fromEntries(casters)).toEqual(expected.casters);
      expect(table.state.clock).toBe(expected.clock);
      expect(inAnyOrder(table.effects)).toEqual(inAnyOrder(expected.effects));
    }
  });
});
