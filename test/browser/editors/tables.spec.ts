import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { LAPTOP, TV, inBrowser, ok } from '../support/index.js';
import {
  article,
  becomes,
  dialog,
  expectAccessible,
  field,
  finish,
  gone,
  press,
  region,
  sees,
  status,
} from '../support/index.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const TWO_TABLES = `## Weather

| d6 | Result |
|---|---|
| 1-6 | Rain |

## Surges

| d6 | Result |
|---|---|
| 1-2 | Sparks |
| 5-3 | ${MARKUP} |
| 6 | Frogs |
`;

async function paste(desk: Page, text: string): Promise<void> {
  await press(desk, 'Roll tables');
  await press(desk, 'Import a table');
  await field(desk, /^Paste/).fill(text);
  await press(desk, 'Read the text');
}

inBrowser('roll tables and the odds lab', (room) => {
  test('a GM imports a table, mends it, gives a row rules, rolls on it and exports it', async () => {
    const { gmLink, screenLink } = await room.demo(5);
    const [desk, screen] = await Promise.all([room.open(gmLink, LAPTOP), room.open(screenLink, TV)]);
    await paste(desk, TWO_TABLES);
    await press(desk, /^Surges/);
    await sees(desk, 'Gap: no row holds 3–5.');
    await expectAccessible(desk, 'the preview');
    await press(desk, 'Mend it in the editor');
    await field(desk, 'Row 2 from').fill('3');
    await field(desk, 'Row 2 to').fill('5');
    await press(desk, 'Rules of row 2');
    await field(desk, 'Effect').fill('Fog');
    await field(desk, 'Lasts').fill('a while');
    await press(desk, 'Save the table');
    await sees(region(desk, 'Table editor'), 'Row 2: “Lasts” takes');
    await sees(desk.getByRole('group', { name: 'Row 2 rules' }), '“Lasts” takes');
    await expectAccessible(desk, 'the editor');

    await desk.reload();
    await press(desk, 'Roll tables');
    await press(desk, 'Go on editing');
    await press(desk, 'Rules of row 2');
    await field(desk, 'Lasts').fill('1d4');
    await press(desk, 'Save the table');

    await field(desk, 'Real dice').check();
    await press(desk, 'Roll');
    await field(dialog(desk), 'For').selectOption('catastrophe');
    await field(dialog(desk), 'Modifier').fill('-2');
    await press(dialog(desk), 'Roll');
    for (const [asked, face] of [
      ['Roll a d6', '6'],
      ['Roll a d4', '3'],
    ]) {
      const prompt = desk.getByRole('dialog', { name: asked });
      await press(prompt, face);
      await press(prompt, 'Use this die');
    }
    await sees(status(screen, 'Reveal'), MARKUP);
    await sees(region(desk, 'Log'), /Fog.*3 hours/);

    await press(desk, 'Export');
    const [download] = await Promise.all([desk.waitForEvent('download'), press(desk, 'CSV')]);
    expect(await readFile(await download.path(), 'utf8')).toContain(`3,5,${MARKUP}`);
    await sees(desk, 'It leaves out effects.');
  });

  test('the editor says that a draft is kept only while the browser has room for it', async () => {
    const desk = await room.open((await room.campaign()).gmLink, LAPTOP);
    await press(desk, 'Roll tables');
    await press(desk, 'Write a table');
    await field(desk, 'Name').fill('Fog');
    await sees(desk, 'kept in this browser');

    await desk.evaluate(() => {
      for (let size = 2 ** 24; size >= 1; size /= 2) {
        try {
          localStorage.setItem('filler', (localStorage.getItem('filler') ?? '') + 'x'.repeat(size));
        } catch {
          // Half as much may fit.
        }
      }
    });
    await field(desk, 'Name').fill('Fog and rain');
    await sees(desk, 'storage is blocked or full');
    expect(await desk.getByText('kept in this browser').count()).toBe(0);
    await expectAccessible(desk, 'the editor without storage');

    await desk.evaluate(() => localStorage.removeItem('filler'));
    await field(desk, 'Name').fill('Fog and snow');
    await sees(desk, 'kept in this browser');
    await desk.reload();
    await press(desk, 'Roll tables');
    await sees(desk, '“Fog and snow” has unsaved changes.');
  });

  test('an imported row that is too long for one text keeps its title apart', async () => {
    const { gmLink, gm } = await room.campaign();
    const desk = await room.open(gmLink, LAPTOP);
    const text = 'mist '.repeat(399) + 'lifts';
    await paste(desk, `Min (d6),Max (d6),Result\n1,6,Fog: ${text}`);
    await sees(region(desk, 'Preview').getByRole('table'), 'Fog');
    await expectAccessible(desk, 'the preview of a long row');
    await press(desk, 'Save the table');
    await sees(desk, 'Saved. Open it');
    const { rows } = await ok(gm.get(`/tables/${Object.keys((await gm.view()).tables)[0]}`));
    expect(rows).toEqual([{ min: 1, max: 6, title: 'Fog', text }]);
  });

  test('the lab follows a replaced table, and the stock one when the GM goes back to it', async () => {
    const { gmLink, gm } = await room.demo(5);
    const desk = await room.open(gmLink, LAPTOP);
    const { name } = (await gm.view()).casters.catastrophe;
    async function labSays(...callouts: string[]) {
      await press(desk, 'Odds lab');
      await press(desk, name);
      for (const callout of callouts) await sees(desk, callout);
    }
    const stock = ['Even odds of success at cost 30', 'From cost 27 every failure is fatal.'];
    await labSays(...stock);
    const chart = desk.getByRole('slider', { name: 'Chart by cost' });
    await chart.press('Home');
    await chart.press('ArrowRight');
    expect(await chart.getAttribute('aria-valuetext')).toMatch(/^Cost \d+: Success [\d.]+%, Harm/);
    await expectAccessible(desk, 'the lab');

    await press(desk, 'Roll tables');
    await press(desk, /^Catastrophe/);
    await press(desk, 'Copy and change');
    await press(desk, 'Move row 1 down');
    await press(desk, 'Save the table');
    await sees(region(desk, 'Log'), 'casts now roll on it');
    // Death is now a total of exactly 2, which the d10 cannot reach once the cost takes 9 off it.
    await labSays(stock[0], 'and “Our Catastrophe”');
    expect(await desk.getByText('every failure is fatal').count()).toBe(0);

    await press(desk, 'Roll tables');
    await press(desk, /^Our Catastrophe/);
    await press(desk, 'Go back to the stock table');
    await sees(region(desk, 'Log'), 'is deleted');
    await labSays(...stock);

    await press(desk, 'Roll tables');
    await press(article(desk, /is deleted/), 'Undo');
    await press(desk, 'Roll on Our Catastrophe');
    await field(dialog(desk), 'Secret').check();
    await finish(desk, 'Roll');
    await becomes(async () => {
      const { type, lines } = (await gm.view()).log.at(-1);
      return [type, lines[0].secret];
    }, ['RollTable', true]);
  });

  test('in a table of 1,000 rows a row is found and moved, and Ctrl+Z takes back the edit alone', async () => {
    const { gmLink, gm } = await room.demo(5);
    const desk = await room.open(gmLink, LAPTOP);
    await paste(desk, Array.from({ length: 1000 }, (_, i) => `${i + 1}. Omen ${i + 1}`).join('\n'));
    await press(desk, 'Edit first');
    await field(desk, 'Find a row').fill('omen 777');
    await press(desk, 'More for row 777');
    await press(desk, 'Move to…');
    await field(desk, 'To row').fill('2');
    await finish(desk, 'Move');
    await press(desk, 'More for row 1');
    await press(desk, 'Remove');
    await becomes(() => field(desk, 'Die').inputValue(), 'd999');
    await desk.keyboard.press('Control+z');
    await press(desk, 'Save the table');
    await gone(region(desk, 'Table editor'));

    const { tables, log } = await gm.view();
    const { die, rows } = await ok(gm.get(`/tables/${Object.keys(tables)[0]}`));
    expect([die, ...rows.slice(0, 3)]).toEqual([
      'd1000',
      { min: 1, max: 1, text: 'Omen 1' },
      { min: 2, max: 2, text: 'Omen 777' },
      { min: 3, max: 3, text: 'Omen 2' },
    ]);
    expect(log.filter(({ struck }) => struck)).toEqual([]);
  });
});
