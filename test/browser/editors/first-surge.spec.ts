// The shortest way from the admin link to a surge on the table's own rows. Only the pages are touched.
import { expect, test } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import { ADMIN_KEY, LAPTOP, PHONE, TABLE_URL, article, button, dialog, field } from '../support/index.js';
import { becomes, expectAccessible, gone, inBrowser, press, region, sees } from '../support/index.js';

const BOOK = Array.from(
  { length: 50 },
  (_, i) => `${2 * i + 1}-${2 * i + 2}\tYou sprout ${i + 2} antlers.`,
).join('\n');

async function copy(desk: Page, text: string): Promise<void> {
  const book = await desk.context().newPage();
  await book.setContent(`<textarea autofocus>${text}</textarea>`);
  await book.getByRole('textbox').press('ControlOrMeta+a');
  await book.keyboard.press('ControlOrMeta+c');
  await book.close();
}

inBrowser('a new table', (room) => {
  test('goes from the admin link to a sorcerer’s first surge, on its own table', async () => {
    let taps = 0;
    const tap = (target: Locator) => (taps++, target.click());
    const desk = await room.open(`${TABLE_URL}/admin#${ADMIN_KEY}`, LAPTOP);
    await tap(field(desk, 'Campaign name'));
    await desk.keyboard.type('The Salt Road\n');
    await region(desk, 'What does your table play?').waitFor();
    await expectAccessible(desk, 'desk-question');
    await tap(button(desk, /fifth-edition/));

    await tap(button(desk, 'Add the first'));
    await desk.keyboard.type('Ilse');
    await tap(field(desk, 'Level'));
    await desk.keyboard.type('3\n');
    await gone(desk.getByRole('dialog'));
    await expectAccessible(desk, 'desk-first-steps');

    await copy(desk, BOOK);
    await tap(button(desk, 'Paste Wild surge'));
    await field(desk, /^Paste from/).waitFor();
    await desk.keyboard.press('ControlOrMeta+v');
    await region(desk, 'Preview').waitFor();
    expect(await field(desk, 'Name').inputValue()).toBe('Our Wild surge');
    await expectAccessible(desk, 'desk-paste');
    await tap(button(desk, 'Save the table'));
    await sees(region(desk, 'Lay the table'), 'yours, 50 rows');
    await tap(button(desk, 'Show the code'));

    const phone = await room.open(await field(desk, 'Join link').inputValue(), PHONE);
    await tap(button(phone, /^Ilse Free/));
    // The tides make the surge certain.
    await tap(button(phone, 'Tides of chaos'));
    await tap(button(phone, 'Use'));
    await gone(phone.getByRole('dialog'));
    await tap(button(phone, 'New spell'));
    await phone.keyboard.type('Prism Dart');
    await tap(dialog(phone).getByRole('radio', { name: '2nd, 2 left' }));
    await sees(region(phone, 'Odds'), /^Certain/);
    await expectAccessible(phone, 'phone-slots');
    await tap(button(phone, 'Cast'));
    await sees(region(phone, 'Latest'), /You sprout \d+ antlers/);
    expect(taps).toBe(13);

    const slots = article(phone, 'Ilse').getByRole('group', { name: 'Spell slots' }).getByRole('meter');
    const left = () => slots.evaluateAll((rows) => rows.map((row) => row.getAttribute('aria-valuetext')));
    expect(await left()).toEqual(['4 of 4 left', '1 of 2 left']);
    await gone(region(desk, 'Lay the table'));
    await press(phone, /^Prism Dart/);
    await press(phone, 'Cast');
    await becomes(left, ['4 of 4 left', '0 of 2 left']);

    await press(phone, 'Rules');
    await sees(region(phone, 'Casting'), 'the surge check is at most 1');
    await expectAccessible(phone, 'phone-rules');
    await region(phone, 'Tables').getByText('Wild surge').click();
    await sees(region(phone, 'Tables'), 'You sprout 51 antlers.');
    await expectAccessible(phone, 'phone-rules-table');

    await press(dialog(desk), 'Close');
    await press(desk, 'House rules');
    await desk.getByRole('radio', { name: 'A 20' }).check();
    await press(desk, 'Save house rules');
    await sees(region(phone, 'Casting'), 'the surge check is 20');
    await expectAccessible(desk, 'desk-house-rules-of-one');
    await press(desk, 'Rules page of Wild Surge');
    await sees(region(desk, 'Casting'), 'the surge check is 20');
    await expectAccessible(desk, 'desk-rules');
  });
});
