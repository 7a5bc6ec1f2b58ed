import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { cast } from '../../support/index.js';
import {
  LAPTOP,
  article,
  button,
  dialog,
  expectAccessible,
  field,
  finish,
  gaugeReads,
  gone,
  hawkAt,
  inBrowser,
  overrule,
  press,
  region,
  sees,
  status,
  threeScreens,
} from '../support/index.js';

async function fromSceneMenu(desk: Page, item: string): Promise<void> {
  await press(desk, 'Scene');
  await press(desk, item);
}

inBrowser('running a scene', (room) => {
  test('a held cast is turned down, and the next is changed and released', async () => {
    const table = await hawkAt(room, 65);
    await table.gm.play(cast('hawk', 1, { dice: { backlash: [2] } }));
    const { desk, phone, screen } = await threeScreens(room, table);
    await fromSceneMenu(desk, 'Hold risky casts');
    await field(desk, 'Hold casts').waitFor();
    const held = article(desk, 'Held: Hawk’s Gust');
    async function castGust(): Promise<void> {
      await press(phone, /^Gust/);
      await finish(phone, 'Cast');
      await sees(status(phone, 'Held cast'), 'is with the GM');
    }

    await castGust();
    await phone.reload();
    await sees(status(phone, 'Held cast'), 'is with the GM');
    await held.waitFor();
    await expectAccessible(desk, 'desk-held-cast');
    await expectAccessible(phone, 'phone-held-cast');
    await press(held, 'Turn down');
    await sees(status(phone, 'Held cast'), 'The GM turned Gust down');

    await castGust();
    await press(held, 'Change');
    await dialog(desk).getByRole('group', { name: 'Dice' }).getByRole('textbox').first().fill('22');
    await region(desk, 'What would happen')
      .getByRole('img', { name: /22, typed/ })
      .waitFor();
    await field(dialog(desk), 'Omen').last().fill('The crows fall silent.');
    await sees(region(desk, 'What would happen'), 'The crows fall silent.');
    await expectAccessible(desk, 'desk-held-change');
    await gaugeReads(screen, 'Hawk', '66 of 65');
    await finish(desk, 'Release');
    await gone(status(phone, 'Held cast'));
    await gone(held);
    await sees(screen, 'The crows fall silent.');
    await gaugeReads(screen, 'Hawk', '67 of 65');

    await press(article(desk, 'Hawk casts Gust').first(), 'More for this entry');
    await press(desk, 'Reword the omen');
    await field(dialog(desk), 'Omen').fill('The candles lean.');
    await finish(desk, 'Reword');
    await sees(region(phone, 'Latest'), 'The candles lean.');
  });

  test('the GM speaks, whispers and keeps notes, and recaps the evening', async () => {
    const table = await hawkAt(room, 10);
    await table.gm.play({ type: 'Narrate', text: 'Last week’s news.' });
    const { desk, phone, screen } = await threeScreens(room, table);
    await fromSceneMenu(desk, 'Begin a new evening');
    await field(dialog(desk), 'Title').fill('The Altar');
    await finish(desk, 'Begin');
    await fromSceneMenu(desk, 'Say something');
    await field(dialog(desk), 'Your words').fill('An angel steps out of the altar.');
    await finish(desk, 'Say it');
    await sees(status(screen, 'Reveal'), 'An angel steps out');
    await expectAccessible(screen, 'screen-narration');
    await field(await overrule(desk, 'Hawk', 'Whisper to their player'), 'Your words').fill(
      'It knows your name.',
    );
    await finish(desk, 'Say it');
    await sees(region(phone, 'From the GM'), 'whispered to you');
    await field(await overrule(desk, 'Hawk', 'Private note'), 'Note').fill('Owes the angel a debt.');
    await finish(desk, 'Save');
    await sees(article(desk, 'Hawk'), 'Owes the angel a debt.');
    await press(desk, '+1 round');
    await sees(screen.getByRole('timer'), 'Round 2');
    await expectAccessible(desk, 'desk-voice');
    await expectAccessible(phone, 'phone-whisper');
    expect(await screen.getByText(/knows your name|a debt/).count()).toBe(0);

    await press(desk, 'History');
    await field(desk, 'Evening').selectOption({ index: 1 });
    await field(desk, 'Highlights only').check();
    await gone(article(desk, /^Time passes|^Last week/));
    await expectAccessible(desk, 'desk-evening-history');
    await press(article(desk, 'An angel steps out of the altar.'), 'More for this entry');
    await press(desk, 'Replay from here');
    await sees(desk, 'Action 2 of 5');
    await press(desk, 'Recap this evening on the table screen');
    await sees(screen, 'Recap: this is the past');
    await sees(status(screen, 'Reveal'), 'An angel steps out');
    await field(desk, 'Moment').press('End');
    await sees(screen.getByRole('timer'), 'Round 2');
    const told = await region(screen, 'Log')
      .getByRole('article')
      .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    expect(told).toEqual(['An angel steps out of the altar.', 'A new evening begins: The Altar']);
    await expectAccessible(desk, 'desk-evening-replay');
  });

  test('a second GM opens a desk of their own', async () => {
    const table = await hawkAt(room, 10);
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(desk, 'Seats');
    await press(desk, 'Add a second GM');
    await field(dialog(desk), 'Their name').fill('Guest');
    await press(dialog(desk), 'Add');
    const second = await room.open(await field(desk, 'Link').inputValue(), LAPTOP);
    await press(second, 'Seats');
    await sees(second, 'You. A second GM');
    expect(await button(second, 'Add a second GM').count()).toBe(0);
  });
});
