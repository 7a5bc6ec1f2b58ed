import { test } from '@jest/globals';
import { ember } from '../../libs/rules/src/testing/sixth-ruleset.js';
import {
  ADMIN_KEY,
  LAPTOP,
  TABLE_URL,
  atTheEnd,
  field,
  finish,
  gaugeReads,
  inBrowser,
} from './support/index.js';
import { press, region, sees, tapDice, type Room } from './support/index.js';

/** The command line takes no rulebook, so the built server is started here, in place of the room's. */
async function serveWithEmber({ server }: Room) {
  const { startServer } = await import('../../dist/apps/server/src/server.js');
  const { Rulebook, standardRulebook } = await import('../../dist/libs/rules/src/index.js');
  await server.stop();
  const running = await startServer(
    {
      ...{ version: '0', port: Number(new URL(server.url).port), bind: '127.0.0.1', publicUrl: TABLE_URL },
      ...{
        dataDir: server.dataDir,
        adminKeys: [ADMIN_KEY],
        rateLimit: 0,
        idleSeconds: 300,
        logLevel: 'error',
      },
    },
    new Rulebook([...standardRulebook.rulesets, ember]),
  );
  atTheEnd(() => running.stop());
}

inBrowser('a ruleset that the web app has never heard of', (room) => {
  test('gets its sheet, cast form, gauge, odds, dice, house rule and recharge', async () => {
    await serveWithEmber(room);
    const desk = await room.open((await room.campaign()).gmLink, LAPTOP);
    await press(desk, 'Add a caster');
    await field(desk, 'Name').fill('Brand');
    await field(desk, 'Ruleset').selectOption('Ember');
    await field(desk, 'Temper').fill('3');
    await finish(desk, 'Add');

    await field(desk, 'Real dice').check();
    await press(desk, 'New spell');
    await field(desk, 'Spell').fill('Kindle');
    await desk.getByRole('group', { name: 'Flame' }).getByRole('radio', { name: '6' }).check();
    // A d6 and 3 excess heat reach 8 on two faces.
    await sees(region(desk, 'What may happen'), /Ablaze\s*33%/);
    await press(desk, 'Cast');
    await tapDice(desk, 'a d6', '1');
    await gaugeReads(desk, 'Brand', '6 of 3');

    await press(desk, 'House rules');
    await field(desk, 'Heat lost in a night').fill('5');
    await press(desk, 'Save house rules');
    await press(desk, 'Table');
    await press(desk, 'Cool off');
    await gaugeReads(desk, 'Brand', '1 of 3');
  });
});
