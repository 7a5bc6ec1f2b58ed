import { expect, test } from '@jest/globals';
import { addMage, cast, ok } from '../../support/index.js';
import {
  LAPTOP,
  PHONE,
  TABLE_URL,
  article,
  becomes,
  button,
  dialog,
  expectAccessible,
  field,
  finish,
} from '../support/index.js';
import { gone, hawkAt, inBrowser, press, region, sees, status } from '../support/index.js';

inBrowser('seats', (room) => {
  /** Hawk has a player; Wren and Moss are free. */
  async function joinable() {
    const table = await hawkAt(room, 0);
    for (const caster of ['wren', 'moss']) await table.gm.play(addMage(caster));
    const { joinLink } = await ok(table.gm.put('/joining', { open: true }));
    const roster = () => ok(table.gm.get('/roster'));
    return {
      ...table,
      joinLink: joinLink as string,
      claimed: async () => (await roster()).claims.map(({ caster }) => caster),
      held: async () => (await roster()).seats.slice(2).map(({ casters }) => casters),
    };
  }

  test('a claim can be withdrawn, outlasts a reload and the end of joining, and gets the old seat back', async () => {
    const table = await joinable();
    const [desk, phone] = [await room.open(table.gmLink, LAPTOP), await room.open(table.joinLink, PHONE)];
    await press(phone, /^Hawk Taken/);
    await becomes(table.claimed, ['hawk']);
    await press(phone, 'Pick another caster');
    await becomes(table.claimed, []);

    await button(phone, /^Hawk Taken/).dblclick();
    await sees(phone, 'Waiting for the GM');
    await phone.reload();
    await sees(phone, 'Waiting for the GM');
    await phone.goto(TABLE_URL);
    await sees(desk, 'They would get Phone 1’s seat back');
    await expectAccessible(desk, 'desk with a claim');
    await press(desk, 'Approve');
    await ok(table.gm.put('/joining', { open: false }));
    await phone.getByRole('link', { name: /The Salt Road/ }).click();
    await region(phone, 'Log').waitFor();
    expect([await table.claimed(), await table.held()]).toEqual([[], [['hawk']]]);
    expect((await table.player.get('/view')).status).toBe(401);
  });

  test('a phone gets one caster unasked, though the answer is lost, and one seat for two', async () => {
    const table = await joinable();
    const [desk, phone] = [await room.open(table.gmLink, LAPTOP), await room.open(table.joinLink, PHONE)];
    let lost = false;
    await phone.route('**/api/campaigns/*/join', async (route) => {
      if (lost || route.request().method() !== 'POST') return route.continue();
      lost = true;
      await route.fetch({ url: route.request().url().replace(TABLE_URL, room.server.url) });
      await route.abort();
    });
    await field(phone, 'Your name (optional)').fill('Phone 2');
    await press(phone, /^Wren Free/);
    await region(phone, 'Log').waitFor();
    expect([lost, await table.held()]).toEqual([true, [['hawk'], ['wren']]]);

    await phone.goto(table.joinLink);
    await press(phone, /^Moss Free/);
    await press(desk, 'Refuse');
    await sees(phone, 'The GM did not let you in');
    await press(phone, 'Pick another caster');
    await press(phone, /^Moss Free/);
    await press(desk, 'Approve');
    await region(phone, 'Log').waitFor();
    expect(await table.held()).toEqual([['hawk'], ['wren', 'moss']]);

    await press(desk, 'Seats');
    const seat = desk.getByRole('listitem', { name: 'Phone 2' });
    await press(seat, 'Revoke');
    await finish(desk, 'Revoke');
    await sees(phone, 'This link no longer works');
    await phone.goto(table.joinLink);
    await press(phone, /^Wren Taken/);
    await sees(phone, 'Waiting for the GM');
    await expectAccessible(desk, 'desk with a dead seat');
    await press(seat, 'Remove');
    await finish(desk, 'Remove');
    await gone(seat);
  });

  test('a flag is on the entry above it, and the phone shows it for as long as the GM has it', async () => {
    const { gm, player, gmLink } = await hawkAt(room, 0);
    await player.play(cast('hawk'));
    await gm.play(cast('hawk', 1, { id: 'for-hawk', spell: 'Breeze' }));
    const flagged = async () => (await ok(gm.get('/roster'))).flags.map(({ action }) => action);
    const [desk, phone] = [await room.open(gmLink, LAPTOP), await room.open(player.link, PHONE)];
    await button(phone, 'That was a mistake').dblclick();
    await becomes(flagged, ['for-hawk']);
    await phone.reload();
    await sees(region(phone, 'Latest'), 'Flagged for the GM');
    await press(phone, 'Withdraw');
    await becomes(flagged, []);

    await press(phone, 'That was a mistake');
    await becomes(flagged, ['for-hawk']);
    await player.play(cast('hawk'));
    const earlier = phone.getByRole('list', { name: 'Your flags' });
    await sees(earlier, 'Hawk casts Breeze');
    await earlier.scrollIntoViewIfNeeded();
    await expectAccessible(phone, 'phone with a flag');
    await press(desk, 'Let it stand');
    await gone(phone.getByText('Flagged for the GM'));
  });

  test('the table screen’s link is still shown while the server is down', async () => {
    const desk = await room.openNew((await hawkAt(room, 0)).gmLink, LAPTOP);
    await article(desk, 'Hawk').waitFor();
    await press(desk, 'Table screen');
    await press(dialog(desk), 'Make a new link');
    await sees(dialog(desk), 'Open in a new tab');
    await desk.keyboard.press('Escape');
    await room.server.kill();
    await status(desk, 'Connection').getByText(/\w/).first().waitFor();
    const asked = desk.waitForEvent('requestfailed', (request) => request.url().endsWith('/seat'));
    await press(desk, 'Table screen');
    await asked;
    await expectAccessible(desk, 'desk offline with the screen’s link');
    expect(await dialog(desk).getByText('Open in a new tab').count()).toBe(1);
    await room.server.start();
  });
});
