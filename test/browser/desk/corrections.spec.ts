import { expect, test } from '@jest/globals';
import {
  LAPTOP,
  TV,
  addMage,
  article,
  becomes,
  button,
  cast,
  dialog,
  field,
  finish,
} from '../support/index.js';
import { expectAccessible, gaugeReads, gone, hawkAt, inBrowser, press, sees } from '../support/index.js';

inBrowser('corrections', (room) => {
  test('an edit outlasts a cancelled confirmation, shows what it was, and goes back with Ctrl+Z', async () => {
    const table = await hawkAt(room, 64);
    await table.gm.play(cast('hawk', 3, { dice: { backlash: [47, 2] } }));
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(article(desk, /Tally is set/), 'Edit');
    await field(desk, 'New value').fill('10');
    await press(dialog(desk), 'Save the edit');
    await sees(desk, 'no longer rolls backlash');
    await press(dialog(desk), 'Close');
    expect(await field(desk, 'New value').inputValue()).toBe('10');
    await press(dialog(desk), 'Save the edit');
    await sees(desk, 'no longer rolls backlash');
    await finish(desk, 'Save the edit');
    await sees(desk, 'Was: Hawk: Tally is set to 64');
    await expectAccessible(desk, 'an edited entry');

    await desk.keyboard.press('Control+z');
    await finish(desk, 'Undo');
    await gaugeReads(desk, 'Hawk', '73 of 65');
  });

  test('Undo last strikes what the GM saw, once, whatever is played while the desk is offline', async () => {
    const table = await hawkAt(room, 0);
    await table.gm.play(cast('hawk', 1));
    const desk = await room.openNew(table.gmLink, LAPTOP);
    await gaugeReads(desk, 'Hawk', '1 of 65');
    await desk.context().setOffline(true);
    await button(desk, 'Undo last').dblclick();
    await table.player.play(cast('hawk', 3));
    await desk.context().setOffline(false);
    await gaugeReads(desk, 'Hawk', '9 of 65');
    expect((await table.gm.history()).map(({ struck }) => struck)).toEqual([false, true, false, false]);
  });

  test('a long list of changes is summed up and kept in one tap, and the keep can be released', async () => {
    const table = await hawkAt(room, 64);
    await table.gm.play(addMage('wren'));
    for (let n = 0; n < 5; n++)
      await table.gm.play(cast('hawk', 2, { dice: { backlash: Array(10).fill(2) } }));
    const desk = await room.open(table.gmLink, LAPTOP);
    await press(article(desk, /Tally is set/), 'Undo');
    await sees(dialog(desk), '5 actions would come out differently');
    await expectAccessible(desk, 'a list of changes');
    await field(desk, 'Keep all that follows').check();
    await gone(field(desk, 'Keep as played'));
    await finish(desk, 'Undo');

    await press(article(desk, /Wren joins/), 'More for this entry');
    await desk.getByText('Stop keeping this and all after it').click();
    await sees(dialog(desk), '5 actions would come out differently');
    await finish(desk, 'Stop keeping');
    await gone(desk.getByText('kept as played'));
  });

  test('a recap steps over secrets and bookkeeping, and keeps its place through a reload', async () => {
    const table = await hawkAt(room, 0);
    await table.gm.play({ type: 'AddEffect', kind: 'hex', caster: 'hawk', secret: true });
    for (const command of [cast('hawk', 1), { type: 'Narrate', text: 'Bells.' }, cast('hawk', 2)])
      await table.gm.play(command);
    const [desk, screen] = [await room.open(table.gmLink, LAPTOP), await room.open(table.screenLink, TV)];
    await desk.getByText('Replay', { exact: true }).click();
    await field(desk, 'Moment').fill('2');
    await press(desk, 'Show on the table screen');
    await sees(desk, 'showing the past');
    await press(desk, 'Step on');
    await gaugeReads(screen, 'Hawk', '1 of 65');
    await desk.reload();
    await becomes(() => field(desk, 'Moment').getAttribute('aria-valuetext'), 'Action 5 of 6');
  });
});
