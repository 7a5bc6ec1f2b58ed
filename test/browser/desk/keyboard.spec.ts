import { expect, test } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import {
  LAPTOP,
  article,
  becomes,
  button,
  cast,
  dialog,
  field,
  gaugeReads,
  gone,
  menuItem,
} from '../support/index.js';
import { hawkAt, inBrowser, press, region, sees } from '../support/index.js';

const MOST_TABS = 250;

const hasFocus = (target: Locator) => target.evaluate((element) => element === document.activeElement);

async function enter(page: Page, target: Locator, key = 'Enter') {
  for (let tabs = 0; !(await hasFocus(target)); tabs++) {
    expect(tabs).toBeLessThan(MOST_TABS);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press(key);
}

/** Tabs once round the page, and names each control that got no focus, no ring, or was covered when it did. */
async function missedByTab(page: Page): Promise<string[]> {
  const tour = await page.evaluateHandle(() => {
    const reached = new Set<Element>();
    addEventListener('keyup', () => {
      const focused = document.activeElement!;
      const { left, right, top, bottom } = focused.getBoundingClientRect();
      const inSight = focused.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      if (inSight && getComputedStyle(focused).outlineStyle !== 'none') reached.add(focused);
    });
    const controls = document.querySelectorAll<HTMLElement>('a, button, input, select, textarea, summary');
    // Arrow keys reach a group's other radios, and do the work of a number's plus and minus.
    const skipped = 'input[type=radio], .stepper button, :disabled';
    return {
      reached,
      stops: controls.length,
      controls: [...controls].filter((one) => one.checkVisibility() && !one.matches(skipped)),
    };
  });
  const stops = await tour.evaluate(({ stops }) => stops);
  for (let tabs = 0; tabs < stops + 5; tabs++) await page.keyboard.press('Tab');
  return tour.evaluate(({ controls, reached }) =>
    controls.filter((one) => !reached.has(one)).map((one) => one.outerHTML),
  );
}

inBrowser('the keyboard', (room) => {
  test('reaches every control of the desk’s own tools and of a player’s page, in plain sight', async () => {
    const table = await hawkAt(room, 73);
    await table.player.play(cast('hawk', 1, { spell: 'Puff' }));
    await table.gm.play({ type: 'AddEffect', caster: 'hawk', kind: 'Hexed', secret: true });
    const desk = await room.open(table.gmLink, LAPTOP);
    const phone = await room.open(table.player.link, { viewport: { width: 360, height: 640 } });
    for (const [page, tab, text] of [
      [desk, 'Table', 'Hexed'],
      [desk, 'Seats', 'Phone 1'],
      [desk, 'History', 'Puff'],
      [desk, 'Replay', 'Puff'],
      [desk, 'House rules', 'Save house rules'],
      [desk, 'Print & export', 'Puff'],
      [phone, 'My caster', 'Puff'],
      [phone, 'History', 'Puff'],
    ] as const) {
      await press(page, tab);
      await sees(page.getByRole('main'), text);
      expect([tab, await missedByTab(page)]).toEqual([tab, []]);
    }
  });

  test('adds a caster, casts with typed dice, overrules and undoes, and keeps its place', async () => {
    const desk = await room.open((await room.campaign()).gmLink, LAPTOP);
    const { keyboard } = desk;
    const type = async (opened: Locator, text: string) => {
      await opened.waitFor();
      await keyboard.type(`${text}\n`);
      await gone(opened);
    };

    await enter(desk, button(desk, 'Add a caster'));
    await type(dialog(desk), 'Hawk');
    await becomes(() => hasFocus(button(desk, 'Add a caster')), true);

    await enter(desk, button(desk, 'Overrule Hawk'));
    await becomes(() => hasFocus(desk.getByRole('menuitem').first()), true);
    await keyboard.type('Set');
    await becomes(() => hasFocus(menuItem(desk, 'Set a track')), true);
    await keyboard.press('Enter');
    await enter(desk, field(desk, 'New value'), 'Backspace');
    await type(dialog(desk), '66');
    await becomes(() => hasFocus(button(desk, 'Overrule Hawk')), true);

    await enter(desk, button(desk, 'New spell'));
    await dialog(desk).waitFor();
    await keyboard.type('Gust');
    await keyboard.press('Tab');
    await keyboard.press('ArrowRight');
    await enter(desk, field(dialog(desk), 'Real dice'), 'Space');
    await enter(desk, button(desk, 'Cast'));
    await type(desk.getByRole('dialog', { name: 'Roll a d100' }), '68');
    await type(desk.getByRole('dialog', { name: 'Roll a d10' }), '4');
    await gaugeReads(desk, 'Hawk', '35 of 66, believed 70');
    await gone(desk.getByRole('dialog'));

    await keyboard.press('Control+z');
    await gaugeReads(desk, 'Hawk', '66 of 66');
    await enter(desk, button(article(region(desk, 'Log'), 'Hawk casts Gust'), 'Redo'));
    await gaugeReads(desk, 'Hawk', '35 of 66, believed 70');
  });
});
