import { expect, test } from '@jest/globals';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from 'playwright-core';
import {
  ADMIN_KEY,
  LAPTOP,
  PHONE,
  TABLE_URL,
  TV,
  article,
  cast,
  dialog,
  field,
  finish,
} from '../support/index.js';
import { gaugeReads, gone, hawkAt, inBrowser, ok, overrule, press, region } from '../support/index.js';
import { expectAccessible, scratchFolder, sees, status, threeScreens } from '../support/index.js';

inBrowser('the desk', (room) => {
  test('one control undoes a cast 20 actions back, with its cost and effects, and the entry stays', async () => {
    const table = await hawkAt(room, 64);
    await table.gm.play(cast('hawk', 3, { dice: { backlash: [47] } }));
    for (let n = 0; n < 20; n++) await table.gm.play({ type: 'AdvanceTime', seconds: 6 });
    const desk = await room.open(table.gmLink, LAPTOP);
    await sees(field(desk, 'Effects on Here'), 'Mana drain');

    const entry = article(desk, 'Hawk casts Gust');
    await press(entry, 'Undo');
    await gaugeReads(desk, 'Hawk', '64 of 65');
    await gone(field(desk, 'Effects on Here'));
    const headline = entry.getByRole('paragraph').first();
    expect(await headline.evaluate((text) => getComputedStyle(text).textDecorationLine)).toBe('line-through');
    await press(entry, 'Redo');
    await sees(field(desk, 'Effects on Here'), 'Mana drain');
  });

  test('Undo last and Redo last name their action, even one that has left the recent log', async () => {
    const table = await hawkAt(room, 10);
    await table.gm.play(cast('hawk', 1));
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(desk, 'Undo last');
    await sees(status(desk, 'Outbox'), 'Saved: Undo “Hawk casts Gust”');
    await expectAccessible(desk, 'an undo');
    await press(desk, 'Redo last');
    await sees(status(desk, 'Outbox'), 'Saved: Redo “Hawk casts Gust”');

    const after = (await table.gm.view()).log.at(-1).id;
    for (let n = 0; n < 30; n++) await table.gm.play({ type: 'AdvanceTime', seconds: 6 });
    await table.gm.play({ type: 'Undo', after, confirm: true });
    await gone(article(desk, 'Hawk casts Gust'));
    await press(desk, 'Redo last');
    await sees(status(desk, 'Outbox'), /Saved: Redo “.+” and 29 later actions/);
    await table.gm.play({ type: 'Undo', after, confirm: true });
    await press(desk, 'Undo last');
    await sees(status(desk, 'Outbox'), 'Saved: Undo “Hawk casts Gust”');
  });

  test('a later cast can be kept as it was played', async () => {
    const table = await hawkAt(room, 64);
    await table.gm.play(cast('hawk', 3, { dice: { backlash: [47] } }));
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(article(desk, /Tally is set/), 'Undo');
    await field(desk, 'Keep as played').check();
    await finish(desk, 'Undo');
    await gaugeReads(desk, 'Hawk', '9 of 65');
    await sees(field(desk, 'Effects on Here'), 'Mana drain');
  });

  test('an undo with consequences offers an edit instead', async () => {
    const table = await hawkAt(room, 64);
    await table.gm.play(cast('hawk', 3, { dice: { backlash: [47] } }));
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(article(desk, /Tally is set/), 'Undo');
    await press(desk, 'Edit instead');
    await field(desk, 'New value').fill('63');
    await finish(desk, 'Save the edit');
    await gaugeReads(desk, 'Hawk', '72 of 65');
    await sees(field(desk, 'Effects on Here'), 'Mana drain');
  });

  test('a villain takes a name and a tick, and the screen shows casters only while they are open and in play', async () => {
    const table = await hawkAt(room, 0);
    const [desk, screen] = [await room.open(table.gmLink, LAPTOP), await room.open(table.screenLink, TV)];
    await press(desk, 'Add a caster');
    await field(desk, 'Name').fill('The Pale Man');
    await desk.getByLabel('Hidden from the players').check();
    await finish(desk, 'Add');
    await overrule(desk, 'Hawk', 'Retire');
    await sees(screen, 'No casters yet');
    expect(await screen.content()).not.toContain('Pale');

    await overrule(desk, 'The Pale Man', 'Show to the players');
    await article(screen, 'The Pale Man').waitFor();
    await overrule(desk, 'The Pale Man', 'Hide from the players');
    await gone(article(screen, 'The Pale Man'));
    await desk.getByText('Retired (1)').click();
    await overrule(desk, 'Hawk', 'Return to play');
    await article(screen, 'Hawk').waitFor();
  });

  test('the clock tells what ended', async () => {
    const table = await hawkAt(room, 0);
    await table.gm.play({ type: 'AddEffect', caster: 'hawk', kind: 'Soaked', seconds: 3600 });
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(desk, '+10 min');
    await sees(field(desk, 'Effects on Hawk'), '50 minutes left');
    await press(desk, 'Rest until morning');
    await sees(desk.getByRole('timer'), 'Day 2');
    await sees(region(desk, 'Log').getByRole('article').first(), /Soaked/);
  });

  test('a house rule takes real dice from the phones', async () => {
    const table = await hawkAt(room, 0);
    const [desk, phone] = [await room.open(table.gmLink, LAPTOP), await room.open(table.player.link, PHONE)];
    await press(phone, 'New spell');
    await field(phone, 'Real dice').waitFor();
    await press(desk, 'House rules');
    await desk.getByLabel('Players may type').uncheck();
    await press(desk, 'Save house rules');
    await gone(field(phone, 'Real dice'));
  });

  test('the printed sheet has the party under a heading, and neither controls nor secrets', async () => {
    const table = await hawkAt(room, 12);
    await table.gm.play({ type: 'AddEffect', caster: 'hawk', kind: 'Hexed', secret: true });
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(desk, 'Print & export');
    await gaugeReads(desk, 'Hawk', '12 of 65');
    await desk.emulateMedia({ media: 'print' });
    expect(await desk.getByRole('heading', { level: 1 }).allInnerTexts()).toEqual(['The Salt Road']);
    expect(await desk.getByRole('button').count()).toBe(0);
    expect(await desk.content()).not.toContain('Hexed');
  });

  test('an export is imported with its progress shown, and a cut one is refused', async () => {
    const desk = await room.open((await hawkAt(room, 12)).gmLink, LAPTOP);
    await press(desk, 'Print & export');
    const [download] = await Promise.all([desk.waitForEvent('download'), press(desk, 'Export the campaign')]);
    const [whole, cut] = [await download.path(), join(scratchFolder(), 'cut.ndjson')];
    writeFileSync(cut, readFileSync(whole).subarray(0, -20));

    await desk.goto(`${TABLE_URL}/admin#${ADMIN_KEY}`);
    await desk.getByLabel('Or import').setInputFiles(cut);
    await sees(desk.getByRole('alert'), /line \d/i);
    const held = new Promise<Route>((hold) => void desk.route('**/import', hold));
    await desk.getByLabel('Or import').setInputFiles(whole);
    await desk.getByRole('progressbar').waitFor();
    await (await held).continue();
    await gaugeReads(desk, 'Hawk', '12 of 65');
  });

  test('every seat hears at once that the campaign is renamed, archived or brought back', async () => {
    const table = await hawkAt(room, 0);
    const pages = Object.values(await threeScreens(room, table));
    const update = (change: object) => ok(room.server.admin.patch(`/campaigns/${table.id}`, change));
    await update({ name: 'The Ash Road', archived: true });
    for (const page of pages) {
      await sees(status(page, 'Connection'), 'archived');
      await sees(page.getByRole('heading'), 'The Ash Road');
    }
    await update({ archived: false });
    for (const page of pages) await gone(page.getByText('archived'));
  });

  test('a reissued link replaces the old one, and a revoked one ends the seat', async () => {
    const table = await hawkAt(room, 0);
    const [desk, old] = [await room.open(table.gmLink, LAPTOP), await room.open(table.player.link, PHONE)];
    await press(desk, 'Seats');
    const seat = desk.getByRole('listitem', { name: 'Phone 1' });
    await sees(seat, 'connected');
    await press(seat, 'Link');
    await press(dialog(desk), 'Make a new link');
    await sees(old, 'no longer works');
    await old.goto(await field(desk, 'Link').inputValue());
    await gaugeReads(old, 'Hawk', '0 of 65');
    await finish(desk, 'Close');
    await press(seat, 'Revoke');
    await finish(desk, 'Revoke');
    await sees(old, 'no longer works');
  });
});
