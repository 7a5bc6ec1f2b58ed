import { expect, test } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { codeWordsIn } from '../support/code-words.js';
import {
  LAPTOP,
  PHONE,
  article,
  becomes,
  dialog,
  expectAccessible,
  field,
  inBrowser,
} from '../support/index.js';
import { addMage, gone, press, sees } from '../support/index.js';

test.each([
  'input.points is required, unless input.parts builds the spell.',
  'reach is required when toEdge is given.',
  'rows[2] has no text',
  'sheet changes: mentalStrength',
  'No ruling "c.narrate.1" is open',
  'There is no caster "mana-tally".',
  'Undo d7c6d775075e158d8332b1e7?',
  'undefined: Gust',
])('the check on every page catches “%s”', (text) => {
  expect(codeWordsIn(text)).toContain(text);
});

const errorUnder = (input: Locator) =>
  input.evaluate(
    (element) =>
      document.getElementById(element.getAttribute('aria-describedby')!)?.closest('[role=alert]')
        ?.textContent,
  );

inBrowser('a page’s words', (room) => {
  test('are checked in every test, even those that only flash by', async () => {
    const { gmLink } = await room.campaign();
    const desk = await room.open(gmLink, LAPTOP);
    await sees(desk, 'What does your table play?');
    await desk.evaluate(() => document.body.appendChild(new Text('undefined: Gust')).remove());
    await becomes(async () => room.faults.splice(0), ['The page shows a missing value: undefined: Gust']);
  });

  test('put an error under its field, once that has been touched or the form sent', async () => {
    const table = await room.demo(5);
    const player = await table.addPlayer('Phone 1', ['spell-points']);
    const phone = await room.open(player.link, PHONE);
    await press(phone, 'New spell');
    const form = dialog(phone);
    const [spell, points] = [field(form, 'Spell'), field(form, 'Points').first()];
    await sees(form, 'The odds wait for “Points”.');
    expect(await form.getByRole('alert').count()).toBe(0);

    await points.fill('many');
    await becomes(() => errorUnder(points), '“Points” takes a whole number from 1 to 1000.');
    await points.fill('');
    await press(form, 'Cast');
    await becomes(() => errorUnder(spell), 'Fill in “Spell”.');
    await spell.fill('Spark');
    await press(form, 'Cast');
    await becomes(
      () => form.getByRole('alert').allInnerTexts(),
      ['“Points” is required, unless the spell is built from parts.'],
    );
    await expectAccessible(phone, 'phone with an error');
    await points.fill('2');
    await gone(form.getByRole('alert'));
  });

  test('name a caster who goes while their dialog is open', async () => {
    const { gm, gmLink } = await room.demo(5);
    const desk = await room.open(gmLink, LAPTOP);
    await gm.play(addMage('wren'));
    await press(article(desk, 'Wren'), 'New spell');
    await gm.play({ type: 'Undo' });
    await gone(article(desk, 'Wren'));
    await sees(dialog(desk), 'Wren: a new spell');
  });
});
