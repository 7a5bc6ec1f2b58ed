import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { Rulebook, standardRulebook } from '@spellstream/rules';
import { ember as ruleset } from '../../../libs/rules/src/testing/sixth-ruleset.js';
import { startServer } from './server.js';

const dataDir = mkdtempSync(join(tmpdir(), 'spellstream-'));
afterAll(() => rmSync(dataDir, { recursive: true }));

test('a ruleset that the server has never heard of gets validation, odds, OpenAPI and a demo caster', async () => {
  const server = await startServer(
    {
      ...{ version: '0', port: 0, bind: '127.0.0.1', dataDir, adminKeys: ['key'] },
      ...{ rateLimit: 0, idleSeconds: 300, logLevel: 'error' },
    },
    new Rulebook([...standardRulebook.rulesets, ruleset]),
  );
  const call = async (path: string, token: string, body?: object): Promise<any> => {
    const headers = { authorization: `Bearer ${token}` };
    const method = body ? 'POST' : 'GET';
    return (
      await fetch(`${server.localOrigin}/api${path}`, { method, headers, body: JSON.stringify(body) })
    ).json();
  };
  try {
    const { id, gmToken } = await call('/campaigns/demo', 'key', {});
    const asGm = (path: string, body?: object) => call(`/campaigns/${id}${path}`, gmToken, body);
    const [{ name: spell, input }] = (await asGm('/view')).casters[ruleset.id].spells;
    const cast = { id: 'one', type: 'CastSpell', caster: ruleset.id, spell, input };

    expect((await asGm('/previews', cast)).odds.headline).toEqual(expect.any(String));
    expect((await asGm('/commands', { ...cast, input: { odd: 1 } })).error.message).toContain('input.odd');
    expect((await asGm('/commands', cast)).events).toContainEqual(
      expect.objectContaining({ type: 'SpellCast' }),
    );
    const { schemas } = (await call('/openapi.json', '')).components;
    expect(Object.keys(schemas[`${ruleset.id}.input`].properties)).toEqual(Object.keys(ruleset.input));
  } finally {
    await server.stop();
  }
});
