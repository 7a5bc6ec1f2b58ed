import { expect, test } from '@jest/globals';
import {
  LAPTOP,
  PHONE,
  article,
  becomes,
  cast,
  dialog,
  expectAccessible,
  field,
  finish,
} from '../support/index.js';
import {
  gaugeReads,
  gone,
  hawkAt,
  inBrowser,
  press,
  sees,
  setTally,
  status,
  tapDice,
} from '../support/index.js';

inBrowser('a pending command', (room) => {
  test('keeps its place and its real dice through an outage and reloads, in two tabs', async () => {
    const { gm, gmLink } = await hawkAt(room, 0);
    await gm.play(cast('hawk', 3));
    await gm.play(setTally(64));
    const desk = await room.openNew(gmLink, LAPTOP);
    await field(desk, 'Real dice').check();
    await desk.context().setOffline(true);
    await sees(status(desk, 'Connection'), 'Offline');
    await press(article(desk, 'Hawk'), /^Gust/);
    await finish(desk, 'Cast');
    await press(desk, '+1 round');
    await desk.goto('about:blank');
    await desk.context().setOffline(false);
    await desk.goto(gmLink);

    await press(dialog(desk), '40');
    await desk.reload();
    await sees(dialog(desk), 'Now the units die.');
    await press(dialog(desk), '7');
    await press(dialog(desk), 'Use this die');
    await desk.getByRole('dialog', { name: 'Roll a d10', exact: true }).waitFor();
    const otherTab = await desk.context().newPage();
    await otherTab.goto(gmLink);
    await tapDice(otherTab, 'a d10', '3');

    await gone(desk.getByRole('dialog'));
    const latest = async () => (await gm.view()).log.slice(4);
    await becomes(async () => (await latest()).map(({ type }: any) => type), ['CastSpell', 'AdvanceTime']);
    expect((await latest())[0].dice).toMatchObject([
      { face: 47, typed: true },
      { face: 3, typed: true },
    ]);
  });

  test('waits for the GM’s yes through a reload, with its ticks, and holds back what came after', async () => {
    const { gm, gmLink } = await hawkAt(room, 64);
    await gm.play(cast('hawk', 3, { dice: { backlash: [47] } }));
    const desk = await room.openNew(gmLink, LAPTOP);
    await gaugeReads(desk, 'Hawk', '73 of 65');
    await desk.context().setOffline(true);
    await sees(status(desk, 'Connection'), 'Offline');
    await press(article(desk, /Tally is set/), 'Undo');
    await press(desk, '+1 round');
    await desk.context().setOffline(false);
    await field(desk, 'Keep as played').check();
    await desk.reload();

    await becomes(() => field(desk, 'Keep as played').isChecked(), true);
    expect((await gm.view()).log).toHaveLength(3);
    await finish(desk, 'Undo');
    const marks = async () =>
      (await gm.view()).log
        .slice(1)
        .map(({ type, struck, kept }: any) => (struck && 'struck') || (kept && 'kept') || type);
    await becomes(marks, ['struck', 'kept', 'AdvanceTime']);
  });

  test('can be cancelled, and a phone says which dice it will not ask for', async () => {
    const { player } = await hawkAt(room, 0);
    await player.play(cast('hawk', 3));
    const phone = await room.openNew(player.link, PHONE);
    await press(phone, /^Gust/);
    await field(phone, 'Real dice').check();
    await sees(dialog(phone), 'these dice are secret, so the server rolls them: Backlash');
    await expectAccessible(phone, 'phone with secret dice');
    await phone.context().setOffline(true);
    await finish(phone, 'Cast');
    await press(status(phone, 'Outbox'), 'Cancel');
    await press(phone, 'Recharge');
    await phone.context().setOffline(false);
    await gaugeReads(phone, 'Hawk', '5 of 65');
  });

  test('gets through a proxy that drops WebSockets', async () => {
    const { player } = await hawkAt(room, 9);
    const phone = await room.openNew(player.link, PHONE);
    // The server refuses an upgrade without this parameter, as such a proxy would.
    await phone.addInitScript(() => {
      window.WebSocket = class extends WebSocket {
        constructor(url: string | URL) {
          super(String(url).replace('transport=websocket', ''));
        }
      };
    });
    const polled = phone.waitForRequest(/transport=polling/);
    await phone.reload();
    await polled;
    await press(phone, 'Recharge');
    await gaugeReads(phone, 'Hawk', '5 of 65');
  });
});
