import { expect, test } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import { LAPTOP, PHONE, TABLE_URL, ADMIN_KEY, TV, addMage, article, cast, dialog } from '../support/index.js';
import {
  becomes,
  expectAccessible,
  hawkAt,
  inBrowser,
  ok,
  press,
  region,
  sees,
  setTally,
  status,
  until,
} from '../support/index.js';

const MARKUP = '<img src=//elsewhere.test/x onerror="alert(1)"><b>x</b>';
const NAMES = ['Sable of the Nine Burning Towers and the Long Night', 'Bartholomew', 'Old Marrow', 'Fen'];
const EFFECTS = ['Blessed', 'Slowed by the marsh and its clinging weeds', 'Marked', 'Soaked'];

/** Those named, and those counted as "+2 more". */
async function effectsAccountedFor(box: Locator): Promise<number> {
  const counted = [...(await box.innerText()).matchAll(/\+(\d+) more/g)].map(([, count]) => Number(count));
  return counted.reduce(
    (sum, count) => sum + count,
    await box
      .getByRole('list', { name: /^Effects on/ })
      .getByRole('strong')
      .count(),
  );
}

const smallestText = (page: Page) =>
  page
    .locator('body *:visible')
    .evaluateAll((all) =>
      Math.min(
        ...all
          .filter((one) => [...one.childNodes].some((node) => node instanceof Text && node.data.trim()))
          .map((one) => parseFloat(getComputedStyle(one).fontSize)),
      ),
    );

inBrowser('the pages', (room) => {
  test('names full of HTML stay text', async () => {
    const table = await room.campaign(MARKUP);
    await table.gm.play(addMage('hawk', { name: MARKUP, place: MARKUP }));
    await table.gm.play({ type: 'AddEffect', caster: 'hawk', kind: MARKUP });
    await table.gm.play(cast('hawk', 1, { spell: MARKUP }));
    const player = await table.addPlayer(MARKUP, ['hawk']);
    await ok(table.gm.put('/joining', { open: true }));
    const { joinLink } = await ok(table.gm.get('/roster'));

    const page = await room.open('about:blank', LAPTOP);
    const admin = `${TABLE_URL}/admin#${ADMIN_KEY}`;
    for (const link of [table.gmLink, player.link, table.screenLink, joinLink, admin, TABLE_URL]) {
      await page.goto(link);
      await sees(page.getByRole('main'), MARKUP);
      expect(await page.locator('img:not([src="/icon.svg"]), b:text-is("x")').count()).toBe(0);
    }
  });

  test('a right-to-left name reads from the right, and leaves the sentence around it in order', async () => {
    const { gm, gmLink } = await room.campaign();
    await gm.play(addMage('hawk', { name: 'נץ אפור' }));
    await gm.play(cast('hawk', 1, { spell: 'כדור אש' }));
    const desk = await room.open(gmLink, LAPTOP);
    const headline = article(desk, /casts/).getByRole('paragraph').first().locator('span').first();
    const leftToRight = await headline.evaluate((said) => {
      const texts = document.createTreeWalker(said, NodeFilter.SHOW_TEXT);
      const words: { word: string; left: number }[] = [];
      while (texts.nextNode()) {
        for (const { 0: word, index } of texts.currentNode.textContent!.matchAll(/\S+/g)) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + word.length);
          words.push({ word, left: range.getBoundingClientRect().left });
        }
      }
      return words.sort((a, b) => a.left - b.left).map(({ word }) => word);
    });
    expect(leftToRight).toEqual(['אפור', 'נץ', 'casts', 'אש', 'כדור']);
    expect(await headline.locator(':dir(rtl)').allTextContents()).toEqual(['נץ אפור', 'כדור אש']);
  });

  test('the content security policy stops a script that gets in all the same, and these tests notice', async () => {
    const page = await room.open(TABLE_URL, LAPTOP);
    await page.evaluate(() =>
      document.body.append(
        Object.assign(document.createElement('script'), { text: 'document.title = "in"' }),
      ),
    );
    await until('the report', () => room.faults.length);
    expect(room.faults.splice(0)).toEqual([expect.stringContaining('Content Security Policy')]);
    expect(await page.title()).not.toBe('in');
  });

  test('twelve casters fit the table screen, with nothing cut off and no scrolling', async () => {
    const table = await room.campaign();
    const { rulesets } = await ok(table.gm.get('/catalogue'));
    const screen = await room.open(table.screenLink, TV);
    for (let n = 1; n <= 12; n++) {
      const { id: ruleset, sample } = rulesets[n % rulesets.length];
      const [caster, name] = [`c${n}`, `${NAMES[n % 4]} ${n}`];
      await table.gm.play({
        type: 'AddCaster',
        caster,
        name,
        ruleset,
        sheet: sample.sheet,
        place: NAMES[n % 2],
      });
      for (const kind of EFFECTS) await table.gm.play({ type: 'AddEffect', caster, kind, seconds: 3600 * n });
      await table.gm.play({ type: 'AdvanceTime', seconds: 1 });
      await sees(screen.getByRole('timer'), `${n} s past`);

      for (const viewport of [{ width: 1280, height: 720 }, { width: 1024, height: 768 }, TV.viewport]) {
        await screen.setViewportSize(viewport);
        const fits = () =>
          screen
            .getByRole('main')
            .getByRole('article')
            .evaluateAll((cards) =>
              cards.map((card) => {
                const { right, bottom } = card.getBoundingClientRect();
                const whole = card.scrollHeight <= card.clientHeight && card.scrollWidth <= card.clientWidth;
                return whole && right <= innerWidth && bottom <= innerHeight;
              }),
            );
        await becomes(async () => ({ viewport, fits: await fits() }), {
          viewport,
          fits: Array(n).fill(true),
        });
      }
    }
    await table.gm.play({ type: 'AddEffect', caster: 'c4', kind: 'paralyzed' });
    for (const place of ['Marsh', 'Tower', 'Crypt', 'Ford', 'Mill', 'Well', 'Gate', 'Barn'])
      for (const kind of EFFECTS) await table.gm.play({ type: 'AddEffect', place, kind });
    await table.gm.play({ type: 'AdvanceTime', seconds: 1 });
    await sees(screen.getByRole('timer'), '13 s past');
    await screen.setViewportSize({ width: 1280, height: 720 });
    await sees(article(screen, `${NAMES[0]} 4`).getByRole('listitem'), 'Paralyzed');
    await becomes(() => effectsAccountedFor(screen.getByRole('complementary')), 8 * EFFECTS.length);
    await becomes(() => effectsAccountedFor(screen.getByRole('main')), 12 * EFFECTS.length + 1);
    expect(await smallestText(screen)).toBeGreaterThanOrEqual(16);
    const cutShort = await screen
      .getByRole('main')
      .locator('h3, [aria-label^="Effects on"] p')
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent),
      );
    await expectAccessible(screen, 'screen crowded at 720p');
    expect(cutShort).toEqual([]);
    await screen.setViewportSize(TV.viewport);
    expect(await screen.evaluate(() => document.documentElement.scrollHeight)).toBe(TV.viewport.height);
    await expectAccessible(screen, 'screen crowded');

    const desk = await room.open(table.gmLink, LAPTOP);
    await article(desk, 'Fen 11').waitFor();
    await expectAccessible(desk, 'desk crowded');
  });

  test('a reveal shows all of 24 dice, after a quiet while and after another reveal', async () => {
    const { gm, screenLink } = await hawkAt(room, 300);
    const screen = await room.openNew(screenLink, { viewport: { width: 1280, height: 720 } });
    await screen.clock.install();
    await screen.reload();
    await article(screen, 'Hawk').waitFor();
    await gm.play({ type: 'SetHouseRules', rules: { secretBacklash: false } });
    const dice = () => status(screen, 'Reveal').getByRole('img').count();
    for (let reveal = 0; reveal < 2; reveal++) {
      await gm.play(setTally(300));
      await screen.clock.runFor(15_000);
      await becomes(dice, 0);
      await gm.play(cast('hawk', 1, { dice: { backlash: Array(24).fill(1) } }));
      await becomes(dice, 24);
    }
    await expectAccessible(screen, 'a reveal of 24 dice');
  });

  test('all that a phone loads to cast a spell is under 170 kB as sent, with only its table’s rulesets', async () => {
    const { gm, player } = await hawkAt(room, 0);
    await gm.play({
      type: 'AddCaster',
      caster: 'ilse',
      name: 'Ilse',
      ruleset: 'wild-surge',
      sheet: { level: 5 },
    });
    const { rulesets } = await ok(player.get('/catalogue'));
    expect(rulesets.map(({ id }: any) => id)).toEqual(['mana-tally', 'wild-surge']);
    const phone = await room.openNew(player.link, PHONE);
    await press(phone, 'New spell');
    await phone.getByRole('radio', { name: '3' }).check();
    await region(dialog(phone), 'Odds').getByRole('status').waitFor();
    const sent = await phone.evaluate(() =>
      performance.getEntries().reduce((sum, entry: any) => sum + (entry.transferSize ?? 0), 0),
    );
    expect(sent).toBeGreaterThan(50_000);
    expect(sent).toBeLessThan(170_000);
  });
});
