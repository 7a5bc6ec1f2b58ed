import { beforeAll, expect, test } from '@jest/globals';
import { cast, newTable, ok, startServer, tableOf, until } from '../support/index.js';
import type { TestServer } from '../support/index.js';

let server: TestServer;
beforeAll(async () => void (server = await startServer({ env: { SPELLSTREAM_IDLE_SECONDS: '1' } })));

test('a resend gets the first answer, in any key order, on either transport and after a restart', async () => {
  const { gm, player } = await newTable(server);
  const command = { id: 'once', ...cast('hawk', 3) };
  const reversed = Object.fromEntries(Object.entries(command).reverse());
  const phone = await player.connect();
  const answers = await Promise.all([
    ok(player.send(command)),
    phone.send(reversed),
    ok(player.send(reversed)),
  ]);
  await gm.play({ type: 'Undo', action: 'once' });
  await server.kill();
  await server.start();
  answers.push(await ok(player.send(command)));
  expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(1);
  expect((await gm.history()).map(({ type, struck }) => [type, struck])).toEqual([
    ['CastSpell', true],
    ['AddCaster', false],
  ]);
});

test('any other use of an id is id-taken, but a refused command leaves its id free', async () => {
  const { gm, player } = await newTable(server);
  expect((await player.send(cast('hawk', 99, { id: 'x' }))).status).toBe(400);
  await player.play(cast('hawk', 1, { id: 'x' }));
  for (const reply of [
    await player.send(cast('hawk', 2, { id: 'x' })),
    await gm.send(cast('hawk', 1, { id: 'x' })),
  ])
    expect([reply.status, reply.body.error.code]).toEqual([409, 'id-taken']);
});

test('a resent undo strikes only one action', async () => {
  const { gm } = await newTable(server);
  await gm.play(cast('hawk'));
  expect(await gm.play({ id: 'undo', type: 'Undo' })).toEqual(await gm.play({ id: 'undo', type: 'Undo' }));
  expect((await gm.view()).casters.hawk.tracks.tally).toBe(0);
});

test('table dice are asked for, and a correction with consequences is confirmed first', async () => {
  const { gm } = await newTable(server);
  await gm.play({ id: 'set', type: 'SetTrack', caster: 'hawk', track: 'tally', value: 64 });
  const risky = cast('hawk', 3, { id: 'risky', roll: 'table' });
  const asked = await gm.send(risky);
  expect([asked.status, asked.body.error.needs]).toEqual([
    409,
    { purpose: 'backlash', sides: 100, count: 1 },
  ]);
  await gm.play({ ...risky, dice: { backlash: [68], duration: [4] } });

  const undo = { id: 'undo', type: 'Undo', action: 'set' };
  const { error } = (await gm.send(undo)).body;
  expect(error).toMatchObject({ code: 'needs-confirm', changes: [{ action: 'risky' }] });
  await gm.play({ ...undo, confirm: error.token });
  expect((await gm.view()).casters.hawk.tracks.tally).toBe(9);
});

test('previews, past views, replay, history and the chart read without writing', async () => {
  const { gm, player } = await newTable(server);
  await player.play(cast('hawk', 3, { id: 'a' }));
  await gm.play({ id: 'b', type: 'AddEffect', kind: 'fog', place: 'Here', secret: true });
  await player.play(cast('hawk', 2, { id: 'c', spell: 'Breeze' }));
  const before = await ok(gm.get('/export'));

  expect((await ok(player.post('/previews', cast('hawk')))).odds).toMatchObject({ success: 1, rows: {} });
  expect((await ok(player.get('/view?at=a'))).casters.hawk.tracks.tally).toBe(9);
  expect((await player.get('/view?at=b')).status).toBe(404);
  expect(await ok(gm.get(`/view?as=${player.id}`))).toEqual(await player.view());
  expect(await ok(gm.get(`/view?as=${player.id}&at=b`))).toEqual(await ok(player.get('/view?at=a')));
  expect(await ok(gm.get('/replay?step=2&as=screen'))).toMatchObject({ step: 2, steps: 4, action: 'a' });
  expect((await ok(player.get('/history?search=breeze&caster=hawk'))).actions).toMatchObject([{ id: 'c' }]);
  expect((await ok(player.get('/chart?caster=hawk'))).points.map(({ tracks }) => tracks.tally)).toEqual([
    0, 9, 13,
  ]);
  expect(await ok(gm.get('/export'))).toBe(before);
});

test('a table file is read, saved as a table and fetched', async () => {
  const { gm } = await newTable(server);
  const read = await ok(gm.post('/table-files?name=mishaps.csv', 'd6,Result\n1-2,Sparks\n4-6,Smoke\n'));
  expect(read).toMatchObject({ problems: [{ kind: 'gap', min: 3, max: 3 }], tables: [{ rows: read.rows }] });
  const rows = [{ ...read.rows[0], max: 3 }, read.rows[1]];
  await gm.play({ type: 'SaveTable', table: 'mishaps', name: read.name, die: read.die, rows });
  expect(await ok(gm.get('/tables/mishaps'))).toMatchObject({ die: 'd6', rows });
});

test('the demo has a rested caster of each ruleset, with spells to cast, and joining open', async () => {
  const { gm } = tableOf(server, await ok(server.admin.post('/campaigns/demo')));
  const [{ rulesets }, view] = [await ok(gm.get('/catalogue')), await gm.view()];
  expect([view.effects, view.rulings]).toEqual([{}, {}]);
  expect((await ok(gm.get('/roster'))).joinLink).toContain('/join/');
  for (const { id: ruleset, sample } of rulesets) {
    await gm.play({ type: 'AddCaster', caster: `new-${ruleset}`, name: 'New', ruleset, sheet: sample.sheet });
    const { casters } = await gm.view();
    expect(casters[ruleset]).toMatchObject({ status: 'active', tracks: casters[`new-${ruleset}`].tracks });
    expect(casters[ruleset].spells.map(({ name }) => name)).toEqual(sample.spells.map(({ name }) => name));
  }
});

test('an idle campaign leaves memory and comes back whole; a watched one stays; an unknown one costs none', async () => {
  const [idle, watched] = [await newTable(server), await newTable(server)];
  const view = await idle.gm.view();
  const screen = await watched.screen.connect();
  await until('one campaign to be left', async () => (await server.metric('campaigns_loaded')) === 1);
  for (let n = 0; n < 20; n++) await server.as('x').get(`/campaigns/unknown-${n}/view`);
  expect(await server.metric('campaigns_loaded')).toBe(1);

  expect(await idle.gm.view()).toEqual(view);
  await watched.gm.play(cast('hawk', 3));
  await screen.flush();
  expect(screen.view.casters.hawk.tracks.tally).toBe(9);
});
