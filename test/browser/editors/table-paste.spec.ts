import { expect, test } from '@jest/globals';
import { LAPTOP, expectAccessible, field, inBrowser, ok, press, sees } from '../support/index.js';

// As plain text, its merged cell and its line that starts with a number would not give these rows.
const PAGE = `<table>
  <tr><th>d6<th>Kind<th>Effect
  <tr><td>1–3<td rowspan=2>Mild<td>Guests arrive:<br>4 goblins, and a mule
  <tr><td>4–5<td>If HP &lt;half you die, else &gt;ok
  <tr><td>6<td>Grave<td><p>Doom.<p>No save allowed.
</table>`;

inBrowser('pasting a table', (room) => {
  test('a page’s cells come through the clipboard, and a guess at the odds waits for the GM', async () => {
    const { gmLink, gm } = await room.campaign();
    const desk = await room.open(gmLink, LAPTOP);
    const savedRows = async () => {
      await press(desk, 'Save the table');
      await sees(desk, 'Saved. Open it');
      const [id] = Object.keys((await gm.view()).tables);
      const { rows } = await ok(gm.get(`/tables/${id}`));
      await gm.play({ type: 'DeleteTable', table: id });
      return rows;
    };
    const book = await desk.context().newPage();
    await book.setContent(PAGE);
    await book.keyboard.press('ControlOrMeta+a');
    await book.keyboard.press('ControlOrMeta+c');
    await book.close();

    await press(desk, 'Roll tables');
    await press(desk, 'Import a table');
    await field(desk, /^Paste/).press('ControlOrMeta+v');
    await press(desk, 'Read the text');
    await field(desk, 'Column 2').selectOption('Title');
    expect(await savedRows()).toEqual([
      { min: 1, max: 3, title: 'Mild', text: 'Guests arrive:\n4 goblins, and a mule' },
      { min: 4, max: 5, title: 'Mild', text: 'If HP <half you die, else >ok' },
      { min: 6, max: 6, title: 'Grave', text: 'Doom.\nNo save allowed.' },
    ]);

    await field(desk, /^Paste/).fill('Sparks\t1\nSmoke\t2\nFrogs\t3\nAll\t4');
    await press(desk, 'Read the text');
    await sees(desk, 'may hold weights');
    await expectAccessible(desk, 'a doubt');
    expect(await desk.getByRole('button', { name: 'Save the table' }).isDisabled()).toBe(true);
    await field(desk, 'Column 2').selectOption('Weight');
    await field(desk, 'Line 4').selectOption('Left out');
    expect(await savedRows()).toEqual([
      { min: 1, max: 1, text: 'Sparks' },
      { min: 2, max: 3, text: 'Smoke' },
      { min: 4, max: 6, text: 'Frogs' },
    ]);

    await field(desk, /^Paste/).fill('Sparks\t10\nSmoke\t40\nFrogs\t100');
    await press(desk, 'Read the text');
    await sees(desk, 'read as weights');
    await field(desk, 'Column 2').selectOption('Top of range');
    expect((await savedRows()).map(({ min }: any) => min)).toEqual([1, 11, 41]);
  });
});
