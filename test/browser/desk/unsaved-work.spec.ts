import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { LAPTOP, PHONE, addMage, becomes, button, expectAccessible, field, gone } from '../support/index.js';
import { hawkAt, inBrowser, ok, press, region, sees } from '../support/index.js';

const tabOf = (page: Page) => page.locator('nav [aria-current="true"]').last().innerText();

inBrowser('unsaved work', (room) => {
  test('a reload keeps the tab, Back goes to the last one, and the link stays as it is', async () => {
    const { gmLink, player } = await hawkAt(room, 0);
    for (const [link, device, first, second] of [
      [gmLink, LAPTOP, 'Table', 'Seats'],
      [player.link, PHONE, 'My caster', 'Party'],
    ] as const) {
      const page = await room.open(link, device);
      await press(page, second);
      await press(page, 'History');
      await page.reload();
      await becomes(() => tabOf(page), 'History');
      expect(page.url()).toBe(link);
      for (const earlier of [second, first]) {
        await page.goBack();
        await becomes(() => tabOf(page), earlier);
      }
    }
  });

  test('edited house rules outlast a tab, a reload and another desk’s save, but not their own undo', async () => {
    const { gmLink, gm } = await room.campaign();
    const { house } = await ok(gm.get('/catalogue'));
    const desk = await room.open(gmLink, LAPTOP);
    const rule = field(desk, house.playersTypeDice.label);
    await press(desk, 'House rules');
    await rule.uncheck();
    await press(desk, 'Table');
    await gm.play({ type: 'SetHouseRules', rules: { mishapHarm: false } });
    await desk.reload();
    await press(desk, 'House rules');
    await sees(desk, `Unsaved: ${house.playersTypeDice.label}`);
    await expectAccessible(desk, 'unsaved house rules');
    await press(desk, 'Save house rules');
    await gone(desk.getByText('Unsaved:'));
    expect((await gm.view()).house).toMatchObject({ playersTypeDice: false, mishapHarm: false });
    await gm.play({ type: 'Undo' });
    await becomes(() => rule.isChecked(), true);
  });

  test('an import outlasts a tab and a reload, shows its mend, and is saved once under a name of its own', async () => {
    const { gmLink, gm } = await room.campaign();
    await gm.play({ type: 'SaveTable', table: 'old', name: 'Surges', die: 'd2', rows: [{ text: 'Old' }] });
    const desk = await room.open(gmLink, LAPTOP);
    await press(desk, 'Roll tables');
    await press(desk, 'Import a table');
    await field(desk, /^Paste/).fill(
      '## Surges\n\n| d6 | Result |\n|---|---|\n| 1-2 | Sparks |\n| 6 | Frogs |',
    );
    await press(desk, 'Table');
    await press(desk, 'Roll tables');
    await press(desk, 'Read the text');
    await sees(desk, 'Gap: no row holds 3–5.');
    await press(desk, 'Mend it in the editor');
    await field(desk, 'Row 2 from').fill('3');
    await desk.reload();
    await sees(region(desk, 'Preview'), '3–6');
    expect(await desk.getByText('Gap:').count()).toBe(0);
    await press(desk, 'Go on editing');
    await press(desk, 'Save the table');
    await region(desk, 'Surges (2)').waitFor();
    await press(desk, 'Edit the table');
    await press(desk, 'Save the table');
    await region(desk, 'Surges (2)').waitFor();
    expect((await gm.history()).filter(({ type }) => type === 'SaveTable')).toHaveLength(2);
  });

  test('a table that another desk has saved is not overwritten unasked, and the draft stays', async () => {
    const { gmLink, gm } = await room.campaign();
    const saveAs = (text: string) =>
      gm.play({ type: 'SaveTable', table: 'fog', name: 'Fog', die: 'd2', rows: [{ text }] });
    const savedText = async () => (await ok(gm.get('/tables/fog'))).rows[0].text;
    await saveAs('First');
    const desk = await room.open(gmLink, LAPTOP);
    await press(desk, 'Roll tables');
    await press(desk, /^Fog/);
    await press(desk, 'Edit the table');
    await field(desk, 'Row 1 text').fill('Mine');
    await saveAs('Theirs');
    await press(desk, 'Show the saved one');
    await sees(region(desk, 'Changed meanwhile'), 'Theirs');
    await press(desk, 'Save the table');
    await sees(desk, 'Not saved');
    await expectAccessible(desk, 'a table changed meanwhile');
    expect(await savedText()).toBe('Theirs');

    await desk.reload();
    await press(desk, 'Go on editing');
    await press(desk, 'Save mine anyway');
    await gone(region(desk, 'Table editor'));
    expect(await savedText()).toBe('Mine');

    // As when a save's answer is lost in a reload.
    await press(desk, 'Edit the table');
    await field(desk, 'Row 1 text').fill('Again');
    await desk.reload();
    await button(desk, 'Go on editing').waitFor();
    await saveAs('Again');
    await gone(button(desk, 'Go on editing'));
  });

  test('the history’s filter lets go of a caster who is undone', async () => {
    const { gmLink, gm } = await hawkAt(room, 0);
    await gm.play(addMage('wren'));
    const desk = await room.open(gmLink, LAPTOP);
    await press(desk, 'History');
    await field(desk, 'Caster').selectOption('wren');
    await gone(desk.getByRole('article', { name: /Hawk/ }));
    await gm.play({ type: 'Undo' });
    await desk.getByRole('article', { name: /Hawk/ }).first().waitFor();
  });
});
