import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { ADMIN_KEY, LAPTOP, PHONE, TABLET, TABLE_URL, TV, inBrowser, type Room } from '../support/index.js';
import { addMage, article, button, cast, dialog, expectAccessible, field } from '../support/index.js';
import { gone, ok, overrule, press, region, sees, setTally } from '../support/index.js';

/** The demo with secrets, a ruling, a marked place, a hidden caster and a struck entry. */
async function midFight(room: Room) {
  const table = await room.demo();
  const player = await table.addPlayer('Phone 1', ['mana-tally', 'catastrophe']);
  for (const command of [
    addMage('villain', { hidden: true }),
    setTally(64, 'mana-tally'),
    cast('mana-tally', 3, { dice: { backlash: [68] } }),
    setTally(73, 'mana-tally'),
    cast('mana-tally', 3, { dice: { backlash: [47, 99, 57] } }),
    { type: 'AdvanceTime', seconds: 6 },
    { type: 'Undo' },
  ])
    await table.gm.play(command);
  return { ...table, player };
}

async function checkDialog(page: Page, name: string, opening: Promise<unknown>) {
  await opening;
  await dialog(page).waitFor();
  await gone(page.locator('[aria-busy=true]'));
  await expectAccessible(page, name);
  await page.keyboard.press('Escape');
  await gone(page.getByRole('dialog'));
}

/** Whatever tabs there are, so that a new one is checked without being named here. */
async function checkTabs(page: Page, device: string, label: string) {
  const tabs = page.getByRole('navigation', { name: label }).getByRole('button');
  await tabs.first().waitFor();
  for (const tab of await tabs.all()) {
    await tab.click();
    await page.locator('main > :not([aria-label="Needs you"]):visible').first().waitFor();
    await gone(page.locator('[aria-busy=true]'));
    await expectAccessible(page, `${device} ${await tab.innerText()}`);
  }
}

inBrowser('axe and the width of the device', (room) => {
  test('the pages before a seat, and empty tables', async () => {
    const table = await room.campaign();
    const { joinLink } = await ok(
      table.gm.put('/joining', { open: true }).then(() => table.gm.get('/roster')),
    );
    const [laptop, phone] = [await room.open(TABLE_URL, LAPTOP), await room.open(joinLink, PHONE)];
    const visit = async (page: Page, link: string, text: string, state: string) => {
      await page.goto(link);
      await sees(page, text);
      await expectAccessible(page, state);
    };
    await visit(laptop, `${TABLE_URL}/admin#${ADMIN_KEY}`, 'The Salt Road', 'admin');
    await visit(laptop, table.gmLink, 'What does your table play?', 'desk empty');
    await visit(laptop, table.screenLink, 'Scan to join', 'screen empty');
    await visit(laptop, TABLE_URL, 'Seats on this device', 'home');
    await table.gm.play(addMage('hawk'));
    await table.addPlayer('Phone 1', ['hawk']);
    await sees(phone, 'Taken');
    await expectAccessible(phone, 'phone joining');
    await press(phone, /^Hawk/);
    await sees(phone, 'Waiting for the GM');
    await expectAccessible(phone, 'phone waiting');
  });

  test('the phone and the table screen', async () => {
    const table = await midFight(room);
    const phone = await room.open(table.player.link, PHONE);
    await checkDialog(phone, 'phone cast', press(phone, /^Gust/));
    await press(phone, 'Morg');
    await checkDialog(phone, 'phone new spell', press(phone, 'New spell'));
    await press(phone, /^Falling Star/);
    await sees(phone, 'you die');
    await expectAccessible(phone, 'phone deadly odds');
    await field(phone, 'Real dice').check();
    await press(phone, 'Cast');
    await field(phone, 'Keypad').waitFor();
    await expectAccessible(phone, 'phone keypad');
    await press(dialog(phone), 'Close');
    await gone(field(phone, 'Keypad'));
    await phone.reload();
    await article(phone, 'Morg').waitFor();
    await checkTabs(phone, 'phone', 'Pages');

    const screen = await room.open(table.screenLink, TV);
    await article(screen, 'Hawk').waitFor();
    await expectAccessible(screen, 'screen');
    await ok(table.gm.put('/recap', { step: 8 }));
    await sees(screen, 'Recap');
    await expectAccessible(screen, 'screen recap');
  });

  test('each tool of the desk, on a laptop, a tablet and paper', async () => {
    const table = await midFight(room);
    await table.player.play({ type: 'UpdateCaster', caster: 'catastrophe', place: 'The Bridge' });
    await ok(table.player.post('/flags'));
    const desk = await room.open(table.gmLink, LAPTOP);
    await checkTabs(desk, 'desk', 'Tools');
    await press(desk, 'Print & export');
    const printed = (name: string) => region(desk, 'Party sheet').getByRole('article', { name });
    await sees(printed('Hawk'), 'Intelligence');
    expect(await printed('Sable').textContent()).not.toContain('Resolve');
    await desk.getByLabel('With the sheets of casters').check();
    await sees(printed('Sable'), 'Resolve');
    await desk.emulateMedia({ media: 'print' });
    await expectAccessible(desk, 'desk printed');

    const tablet = await room.open(table.gmLink, TABLET);
    await button(tablet, 'Edit it').waitFor();
    await expectAccessible(tablet, 'tablet');
    // The header takes an extra line here, and must not cover what sticks below it.
    await tablet.evaluate(() => scrollTo(0, 300));
    const [header, call] = [
      await tablet.getByRole('banner').boundingBox(),
      await region(tablet, 'Needs you').boundingBox(),
    ];
    expect(call!.y).toBeGreaterThanOrEqual(header!.height);
  });

  test('the dialogs of the desk', async () => {
    const desk = await room.open((await midFight(room)).gmLink, LAPTOP);
    const first = (name: string | RegExp) => button(desk, name).first().click();
    for (const name of ['Add a caster', 'Downtime', 'Answer', 'Reveal', 'Table screen'])
      await checkDialog(desk, `dialog ${name}`, first(name));
    await checkDialog(desk, 'dialog Invite', first(/^Invite players/));
    await checkDialog(desk, 'dialog Sheet', overrule(desk, 'Sable', 'Edit the sheet'));
    await checkDialog(desk, 'dialog Edit', press(article(desk, 'Hawk casts Gust').first(), 'Edit'));
    await checkDialog(desk, 'dialog Undo', press(article(desk, /Tally is set to 73/), 'Undo'));
  });
});
