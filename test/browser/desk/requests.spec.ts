import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { LAPTOP, PHONE, addMage, article, becomes, cast, dialog, field } from '../support/index.js';
import { gone, hawkAt, inBrowser, press, sees, setTally } from '../support/index.js';

/** The addresses that a page asks for from now on, of one route. */
function requestsTo(page: Page, route: string): string[] {
  const urls: string[] = [];
  page.on('request', (request) => request.url().includes(route) && urls.push(request.url()));
  return urls;
}

const settled = (page: Page) => gone(page.locator('[aria-busy=true]'));

inBrowser('what a page asks of the server', (room) => {
  test('the history follows play without asking, is read again after an undo, and drops an old search', async () => {
    const { gm, gmLink } = await hawkAt(room, 0);
    for (let value = 1; value <= 55; value++) await gm.play(setTally(value));
    const desk = await room.open(gmLink, LAPTOP);
    const entries = () => desk.getByRole('article').count();
    await press(desk, 'History');
    await press(desk, 'Show older');
    await becomes(entries, 57);

    const asked = requestsTo(desk, '/history');
    await gm.play(cast('hawk'));
    await becomes(entries, 58);
    await settled(desk);
    expect(asked).toEqual([]);

    await gm.play({ type: 'Undo' });
    await sees(article(desk, /Gust/), 'undone');
    await settled(desk);
    expect([asked.length, await entries()]).toEqual([2, 58]);

    // More than the view's log holds.
    for (let value = 1; value <= 35; value++) await gm.play(setTally(value));
    await becomes(entries, 93);

    await desk.route(/search=slow/, () => {});
    await Promise.all([desk.waitForRequest(/search=slow/), field(desk, 'Search').fill('slow')]);
    const [aborted] = await Promise.all([
      desk.waitForEvent('requestfailed'),
      field(desk, 'Search').fill('gust'),
    ]);
    expect(aborted.url()).toContain('search=slow');
    await becomes(entries, 1);
  });

  test('a cast’s odds are asked for again only when they may have changed', async () => {
    const { gm, player } = await hawkAt(room, 0);
    await gm.play(addMage('wren'));
    await gm.play(cast('hawk'));
    const phone = await room.open(player.link, PHONE);
    await press(phone, /^Gust/);
    await dialog(phone).getByRole('meter').waitFor();

    const asked = requestsTo(phone, '/previews');
    await gm.play(cast('wren'));
    await sees(phone, /Wren casts/);
    await settled(phone);
    expect(asked).toEqual([]);
    await gm.play(setTally(40));
    await sees(dialog(phone), '40');
    await settled(phone);
    expect(asked).toHaveLength(1);
  });
});
