import { expect, test } from '@jest/globals';
import { LAPTOP, PHONE, TABLE_URL, ADMIN_KEY, TV, addMage, article, cast, dialog } from './support/index.js';
import { expectAccessible, hawkAt, inBrowser, ok, press, region, sees, until } from './support/index.js';

const MARKUP = '<img src=//elsewhere.test/x onerror="alert(1)"><b>x</b>';
const NAMES = ['Sable of the Nine Burning Towers and the Long Night', 'Bartholomew', 'Old Marrow', 'Fen'];
const EFFECTS = ['Blessed', 'Slowed by the marsh and its clinging weeds', 'Marked', 'Soaked'];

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
        const fits = await screen
          .getByRole('main')
          .getByRole('article')
          .evaluateAll((cards) =>
            cards.map((card) => {
              const { right, bottom } = card.getBoundingClientRect();
              const whole = card.scrollHeight <= card.clientHeight && card.scrollWidth <= card.clientWidth;
              return whole && right <= innerWidth && bottom <= innerHeight;
            }),
          );
        expect({ viewport, fits }).toEqual({ viewport, fits: Array(n).fill(true) });
      }
    }
    expect(await screen.evaluate(() => document.documentElement.scrollHeight)).toBe(TV.viewport.height);
    await expectAccessible(screen, 'screen crowded');

    const desk = await room.open(table.gmLink, LAPTOP);
    await article(desk, 'Fen 11').waitFor();
    await expectAccessible(desk, 'desk crowded');
  });

  test('all that a phone loads to cast a spell is under 150 kB as sent', async () => {
    const phone = await room.open((await hawkAt(room, 0)).player.link, PHONE);
    await press(phone, 'New spell');
    await phone.getByRole('radio', { name: '3' }).check();
    await region(dialog(phone), 'Odds').getByRole('status').waitFor();
    const sent = await phone.evaluate(() =>
      performance.getEntries().reduce((sum, entry: any) => sum + (entry.transferSize ?? 0), 0),
    );
    expect(sent).toBeGreaterThan(50_000);
    expect(sent).toBeLessThan(150_000);
  });
});
