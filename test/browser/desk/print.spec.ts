import { expect, test } from '@jest/globals';
import {
  LAPTOP,
  addMage,
  article,
  field,
  inBrowser,
  press,
  region,
  sees,
  setTally,
} from '../support/index.js';

/** The width of A4 within the usual margins. */
const PAPER = { width: 718, height: 1047 };

inBrowser('the printed sheet', (room) => {
  test('holds the party with every limit, and neither the desk nor a secret unless asked', async () => {
    const { gm, gmLink, addPlayer } = await room.demo(6);
    await addPlayer('Phone 1', ['mana-tally']);
    await gm.play(setTally(4, 'mana-tally'));
    await gm.play({ type: 'SetTrack', caster: 'catastrophe', track: 'wounds', value: 4 });
    await gm.play({ type: 'SetTrack', caster: 'spell-failure', track: 'damage', value: 9 });
    await gm.play({ type: 'AddEffect', caster: 'catastrophe', kind: 'Nightmares', secret: true });
    await gm.play(addMage('villain', { hidden: true }));
    const desk = await room.open(gmLink, LAPTOP);
    await press(desk, 'Print & export');
    await sees(region(desk, 'Party sheet'), 'Thunderhead');

    await desk.setViewportSize(PAPER);
    await desk.emulateMedia({ media: 'print' });
    const printed = await desk.locator('body').innerText();
    expect(printed).toBe(await region(desk, 'Party sheet').innerText());
    expect(printed).toMatch(/Morg[^]*wounds\s+4 \/ 6/i);
    expect(printed).toMatch(/Ivo[^]*damage\s+9 \/ 12/i);
    expect(printed).not.toMatch(/Nightmares|Villain|Frost Dart/);
    expect(await article(desk, 'Morg').getByRole('meter').locator('i').count()).toBe(6);
    expect(await desk.evaluate(() => document.documentElement.scrollWidth)).toBe(PAPER.width);
    const folder = process.env.SPELLSTREAM_SCREENSHOTS;
    const pdf = await desk.pdf({ format: 'A4', path: folder && `${folder}/party sheet.pdf` });
    expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);

    await desk.emulateMedia({ media: 'screen' });
    await field(desk, 'With the GM’s secrets').check();
    await desk.emulateMedia({ media: 'print' });
    expect(await desk.locator('body').innerText()).toMatch(/Nightmares[^]*Villain|Villain[^]*Nightmares/);
  });
});
