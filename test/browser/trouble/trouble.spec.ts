import { expect, test } from '@jest/globals';
import {
  PHONE,
  cast,
  expectAccessible,
  finish,
  gaugeReads,
  gone,
  hawkAt,
  inBrowser,
} from '../support/index.js';
import { ok, press, sees, status, threeScreens } from '../support/index.js';

const MINUTES = 60_000;

inBrowser('a phone in trouble', (room) => {
  async function phoneAtNine() {
    const table = await hawkAt(room, 0);
    await table.player.play(cast('hawk', 3));
    const phone = await room.openNew(table.player.link, PHONE);
    await gaugeReads(phone, 'Hawk', '9 of 65');
    return { ...table, phone };
  }

  test('sleeps through 30 actions, wakes to the present with no login, and overwrites nothing', async () => {
    const { gm, phone } = await phoneAtNine();
    // A locked phone's socket stays open and hears nothing, not even that it has been closed.
    let deafen = () => {};
    await phone.routeWebSocket(/socket\.io/, (socket) => {
      const server = socket.connectToServer();
      deafen = () => [server.onMessage(() => {}), server.onClose(() => {})];
    });
    await phone.clock.install();
    await phone.reload();
    await gaugeReads(phone, 'Hawk', '9 of 65');
    const lock = (hidden: boolean) =>
      phone.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, hidden);

    await lock(true);
    deafen();
    for (let n = 0; n < 30; n++) await gm.play(cast('hawk', 1, { spell: 'Puff' }));
    await gaugeReads(phone, 'Hawk', '9 of 65');
    await phone.clock.setSystemTime(Date.now() + 20 * MINUTES);
    await lock(false);
    await gaugeReads(phone, 'Hawk', '39 of 65');
    await press(phone, /^Gust/);
    await finish(phone, 'Cast');
    await gaugeReads(phone, 'Hawk', '48 of 65');
  });

  test('asks before it sends a cast that has waited long', async () => {
    const { phone, player } = await phoneAtNine();
    await phone.context().setOffline(true);
    await sees(status(phone, 'Connection'), 'Offline');
    await press(phone, /^Gust/);
    await finish(phone, 'Cast');
    await expectAccessible(phone, 'phone offline');
    await phone.clock.setSystemTime(Date.now() + 20 * MINUTES);
    await phone.context().setOffline(false);
    await sees(status(phone, 'Outbox'), 'Still send Hawk’s Gust?');
    await expectAccessible(phone, 'phone asking');
    expect((await player.view()).casters.hawk.tracks.tally).toBe(9);
    await press(phone, 'Send it');
    await gaugeReads(phone, 'Hawk', '18 of 65');
  });

  test('says what was refused and why, and when its link is revoked', async () => {
    const { phone, gm, player } = await phoneAtNine();
    await press(phone, 'Recharge');
    await gaugeReads(phone, 'Hawk', '5 of 65');
    await press(phone, 'Recharge');
    await sees(status(phone, 'Outbox'), /Refused: Hawk’s recovery\. \w+/);
    await expectAccessible(phone, 'phone refused');
    await ok(gm.delete(`/seats/${player.id}`));
    await sees(phone, 'This link no longer works');
    await expectAccessible(phone, 'phone revoked');
  });
});

inBrowser(
  'a store that goes down',
  (room) => {
    test('every screen says so, and a cast stays pending until it is back', async () => {
      const table = await hawkAt(room, 0);
      await table.player.play(cast('hawk', 3));
      const { desk, phone, screen } = await threeScreens(room, table);
      const { faults } = room.server.standIn!;

      faults.goDown();
      await press(phone, /^Gust/);
      await finish(phone, 'Cast');
      for (const page of [desk, phone, screen])
        await sees(status(page, 'Connection'), 'nothing can be saved');
      await sees(status(phone, 'Outbox'), 'Pending: Hawk’s Gust');
      await gaugeReads(phone, 'Hawk', '9 of 65');
      await expectAccessible(screen, 'screen without its store');

      faults.comeBack();
      for (const page of [desk, phone, screen]) {
        await gaugeReads(page, 'Hawk', '18 of 65');
        await gone(page.getByText('nothing can be saved'));
      }
      await gone(phone.getByText('Pending'));
      expect((await table.gm.view()).casters.hawk.tracks.tally).toBe(18);
    });
  },
  { store: 'eventstoredb' },
);
