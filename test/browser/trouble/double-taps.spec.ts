import { expect, test } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { LAPTOP, PHONE, TABLET, becomes, button, cast, dialog, gaugeReads, gone } from '../support/index.js';
import { expectAccessible, hawkAt, inBrowser, press, sees, status } from '../support/index.js';

/** Two touches a few pixels apart, on whatever is there by then. */
async function doubleTap(control: Locator): Promise<void> {
  await control.tap({ trial: true });
  const { x, y, width, height } = (await control.boundingBox())!;
  const { touchscreen } = control.page();
  for (const drift of [0, 6]) await touchscreen.tap(x + width / 2 + drift, y + height / 2);
}

inBrowser('a double tap', (room) => {
  test('counts once on the desk, as does a held key, while each tap on +1 round counts', async () => {
    const { gm, gmLink } = await hawkAt(room, 0);
    const desk = await room.open(gmLink, LAPTOP);
    const types = async () => (await gm.view()).log.slice(2).map(({ type }: any) => type);
    const clock = async () => (await gm.view()).clock;
    const start = await clock();

    await button(desk, '+1 round').click({ clickCount: 3 });
    await becomes(clock, start + 18);
    await button(desk, '+1 round').focus();
    for (let repeat = 0; repeat < 4; repeat++) await desk.keyboard.down('Enter');
    await desk.keyboard.up('Enter');
    await button(desk, 'Rest until morning').dblclick();
    await button(desk, 'Downtime').dblclick();
    expect(await desk.getByRole('dialog').count()).toBe(1);
    await press(dialog(desk), 'Move the clock');
    await gone(desk.getByRole('dialog'));
    expect(await types()).toHaveLength(6);
  });

  test('leaves a menu open, and whole on a tablet’s screen', async () => {
    const desk = await room.open((await room.demo(5)).gmLink, TABLET);
    await desk.getByRole('article').first().waitFor();
    const menus = await desk.locator('[aria-haspopup=menu]:visible').all();
    expect(menus.length).toBeGreaterThan(5);
    for (const menu of menus) {
      await doubleTap(menu);
      const { x, y, width, height } = (await desk.getByRole('menu').boundingBox())!;
      const margins = [x, y, TABLET.viewport.width - x - width, TABLET.viewport.height - y - height];
      expect(Math.min(...margins)).toBeGreaterThanOrEqual(0);
      await desk.keyboard.press('Escape');
      await gone(desk.getByRole('menu'));
    }
    await menus[1]!.click();
    await expectAccessible(desk, 'tablet with a menu');
  });

  test('on a phone does not reach what has come under the finger', async () => {
    const { player } = await hawkAt(room, 0);
    await player.play(cast('hawk', 3));
    const phone = await room.open(player.link, PHONE);

    await doubleTap(button(phone, /^Gust/));
    await sees(dialog(phone), 'Hawk: Gust');
    expect(await dialog(phone).locator(':checked').evaluateAll(labels)).toEqual(['3', 'Success']);
    await doubleTap(button(dialog(phone), 'Cast'));
    await sees(status(phone, 'Outbox'), 'Saved');
    await gaugeReads(phone, 'Hawk', '18 of 65');
    expect(await button(phone, 'My caster').getAttribute('aria-current')).toBe('true');
  });
});

const labels = (inputs: Element[]) => inputs.map((input) => input.parentElement!.textContent);
