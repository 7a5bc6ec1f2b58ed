import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { TV, article, becomes, cast, field, gaugeReads, gone, hawkAt, inBrowser } from '../support/index.js';
import { press, region, sees, status, tapDice, threeScreens, withId } from '../support/index.js';

async function castWithRealDice(desk: Page) {
  await field(desk, 'Real dice').check();
  await press(desk, 'New spell');
  await field(desk, 'Spell').fill('Gust');
  await desk.getByRole('radio', { name: '3' }).check();
  await press(desk, 'Cast');
}

inBrowser('one cast on three screens', (room) => {
  test('from 64, a die of 68 leaves the GM seeing 36, and the phone and the screen 73, uncertain', async () => {
    const { desk, phone, screen } = await threeScreens(room, await hawkAt(room, 64));
    await gaugeReads(screen, 'Hawk', '64 of 65');
    await castWithRealDice(desk);
    await tapDice(desk, 'a d100', '60', '8');
    await tapDice(desk, 'a d10', '4');
    await gaugeReads(desk, 'Hawk', '36 of 65, believed 73');
    for (const page of [phone, screen]) {
      await gaugeReads(page, 'Hawk', '73 of 65, uncertain');
      expect(await article(page, 'Hawk').innerText()).not.toContain('36');
    }
  });

  test('from 73, the dice 47 and 60 drain the place and knock Hawk out, and the durations take dice too', async () => {
    const table = await hawkAt(room, 73);
    const { desk, phone, screen } = await threeScreens(room, table);
    await castWithRealDice(desk);
    await tapDice(desk, '2d100', '40', '7', '60', '0');
    await tapDice(desk, 'a d10', '3');

    await sees(field(desk, 'Effects on Here'), /Mana drain.*secret.*3 hours left/);
    for (const page of [desk, phone, screen]) await sees(field(page, 'Effects on Hawk'), 'Knocked out');
    for (const page of [phone, screen]) expect(await page.content()).not.toMatch(/drain/i);
    const [{ dice }] = await table.gm.history();
    expect(dice.filter(({ typed }) => typed).map(({ face }) => face)).toEqual([47, 60, 3]);

    await press(desk, 'Name this place');
    await field(desk, 'New name').fill('The Ford');
    await press(desk, 'Name it');
    await sees(region(desk, 'The Ford'), 'Mana drain');
  });

  test('after SIGKILL in a burst of casts, all three screens recover by themselves', async () => {
    const table = await hawkAt(room, 0);
    const pages = Object.values(await threeScreens(room, table));
    const burst = Array.from({ length: 40 }, () => withId(cast('hawk')));
    const answers = burst.map((command) => table.player.post('/commands', command).catch(() => undefined));
    await answers[0];
    await room.server.kill();
    const acknowledged = (await Promise.all(answers)).filter(Boolean).length;
    for (const page of pages) await sees(status(page, 'Connection'), 'out of date');

    await room.server.start();
    const stored = (await table.gm.history()).filter(({ type }) => type === 'CastSpell').length;
    expect(stored).toBeGreaterThanOrEqual(acknowledged);
    for (const page of pages) {
      await gone(status(page, 'Connection').getByText('out of date'));
      await gaugeReads(page, 'Hawk', `${stored} of 65`);
    }
  });

  test.each([
    ['no-preference', true],
    ['reduce', false],
  ] as const)(
    'the screen reveals a roll and then clears, with motion set to %s',
    async (reducedMotion, moves) => {
      const table = await room.demo(5);
      const screen = await room.open(table.screenLink, { ...TV, reducedMotion });
      await article(screen, 'Morg').waitFor();
      // The reveal ends by itself, so the page notes what it showed.
      await status(screen, 'Reveal').evaluate((reveal) =>
        new MutationObserver(() => {
          const moves = reveal.getAnimations({ subtree: true }).length > 0;
          ((window as any).shown ??= []).push({
            names: reveal.textContent.includes('Morg casts Spark'),
            moves,
          });
        }).observe(reveal, { childList: true }),
      );
      await table.gm.play({
        ...cast('catastrophe'),
        spell: 'Spark',
        input: { cost: 2 },
        dice: { cast: [20] },
      });
      await becomes(
        () => screen.evaluate(() => (window as any).shown),
        [
          { names: true, moves },
          { names: false, moves: false },
        ],
      );
    },
  );
});
