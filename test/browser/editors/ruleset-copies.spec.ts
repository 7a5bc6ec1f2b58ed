import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { box, editorSays, save, trial, turnTo } from '../support/editor.js';
import {
  TABLET,
  button,
  dialog,
  expectAccessible,
  finish,
  gone,
  inBrowser,
  ok,
  press,
  region,
  sees,
} from '../support/index.js';
import { SPARK, atRulesets, importFile, withSpark } from '../support/rulesets.js';

inBrowser('copies, files and rival saves of a ruleset', (room) => {
  test('a copy of Catastrophe takes a quarter of the cost, leaves past casts alone, and moves to another server', async () => {
    const { gm, gmLink } = await room.campaign();
    const desk = await atRulesets(room, gmLink, TABLET);
    await gm.play({ type: 'AddCaster', caster: 'morg', name: 'Morg', ruleset: 'catastrophe', sheet: {} });
    await press(desk, 'Copy Catastrophe');
    await box(desk, 'Name').fill('Calamity');
    await save(desk);
    await press(desk, 'Move them to Calamity');
    await gone(region(desk, 'Casters of the original'));
    const gale = { caster: 'morg', spell: 'Gale', input: { cost: 12 } };
    await gm.play({ type: 'CastSpell', ...gale, dice: { cast: [4], catastrophe: [10] } });
    const lastWeek = (await gm.view()).log.at(-1);
    expect(JSON.stringify(lastWeek)).toContain('cost 12 needs over 4');

    await press(trial(desk), 'Burning Gale');
    await sees(region(desk, 'Odds'), '80% it works');
    await turnTo(desk, 'Casting');
    await expectAccessible(desk, 'editor-tablet-steps');
    await turnTo(desk, 'Figures');
    await press(desk, /^Burden/);
    await box(desk, 'Formula').fill('cost / 4');
    await sees(region(desk, 'Odds'), '85% it works');
    await sees(region(desk, 'Odds'), 'Before your changes: 80% it works');
    await expectAccessible(desk, 'editor-tablet-figure');
    await save(desk);
    expect((await gm.view()).log).toContainEqual(lastWeek);
    await gm.play({ type: 'CastSpell', ...gale, dice: { cast: [4] } });
    expect(JSON.stringify((await gm.view()).log.at(-1))).toContain('cost 12 needs over 3');

    const [download] = await Promise.all([desk.waitForEvent('download'), press(desk, 'Share as a file')]);
    expect(download.suggestedFilename()).toBe('calamity.yaml');
    const file = readFileSync(await download.path(), 'utf8');
    const elsewhere = await room.another();
    const other = await elsewhere.campaign();
    const otherDesk = await atRulesets(elsewhere, other.gmLink);
    await importFile(otherDesk, file);
    await save(otherDesk);
    expect(await ok(other.gm.get('/rulesets/calamity'))).toEqual(await ok(gm.get('/rulesets/calamity')));
  });

  test('casters move to a copy with their house rules, and one moves on from their menu', async () => {
    const { gm, gmLink } = await room.campaign();
    const house = { toll: { label: 'Toll', min: 0, max: 9, default: 1 } };
    await gm.play({ type: 'SaveRuleset', ruleset: 'spark', document: { ...SPARK, house } });
    await gm.play({ type: 'SetHouseRules', rules: { 'spark.toll': 4 } });
    for (const name of ['Wren', 'Ivo'])
      await gm.play({ type: 'AddCaster', caster: name.toLowerCase(), name, ruleset: 'spark', sheet: {} });
    const rulesets = async () => Object.values((await gm.view()).casters).map(({ ruleset }: any) => ruleset);
    const desk = await atRulesets(room, gmLink);
    await press(desk, 'More for Spark');
    await press(desk, 'Make a copy');
    await box(desk, 'Name').fill('Flash');
    await save(desk);
    await button(desk, 'Move them to Flash').waitFor();
    await expectAccessible(desk, 'editor-move-offer');
    await press(desk, 'Move them to Flash');
    await gone(region(desk, 'Casters of the original'));
    expect(await rulesets()).toEqual(['flash', 'flash']);
    expect((await gm.view()).house['flash.toll']).toBe(4);

    await desk.getByText('Table', { exact: true }).first().click();
    await press(desk, 'Overrule Wren');
    await press(desk, 'Change ruleset');
    await desk.getByLabel('From now on, play by').selectOption({ label: 'Wild Surge' });
    await expectAccessible(desk, 'change-ruleset');
    await press(desk, 'Change');
    await sees(desk, 'Wren loses the track Strain');
    await expectAccessible(desk, 'change-ruleset-drops');
    await press(desk, 'Change ruleset');
    await sees(desk, 'plays by Wild Surge from now on');
    await expectAccessible(desk, 'change-ruleset-done');
  });

  test('two desks are told of each other’s saves, and a ruleset is deleted', async () => {
    const { saved, edit } = await withSpark(room);
    const [first, second] = [await edit(), await edit()];
    await box(second, 'In one line').fill('Second');
    await box(first, 'In one line').fill('First');
    await save(first);
    await sees(second, 'This ruleset was changed after you began');
    await expectAccessible(second, 'editor-conflict');
    await press(second, 'Save mine as a copy');
    await editorSays(second, 'Saved');
    expect([await saved(), await saved('spark-copy')]).toMatchObject([
      { summary: 'First' },
      { summary: 'Second' },
    ]);

    await press(first, '← Rulesets');
    await press(first, 'More for Spark (copy)');
    await press(first, 'Delete');
    await finish(first, 'Delete');
    await sees(second, 'This ruleset was deleted after you began');
  });

  test('a file’s problems are told by line, and mended in the editor', async () => {
    const { gm, gmLink } = await room.campaign();
    const desk = await atRulesets(room, gmLink);
    await importFile(desk, 'name: Odd\ntracks:\n\theat: {}');
    await sees(dialog(desk), 'Line 3. Indent with spaces');
    await finish(desk, 'Close');
    await importFile(desk, 'name: Odd\ntracks:\n  heat:\n    lable: Heat\ncast:\n  - stop\n  - 7');
    await sees(dialog(desk), /Line 4. Track “heat”/);
    await expectAccessible(desk, 'editor-import');
    await finish(desk, 'Mend it here');
    for (const problem of [/lable/, /not a step/]) {
      await press(region(desk, 'To mend'), problem);
      await desk.keyboard.press('Enter');
    }
    await save(desk);
    expect((await ok(gm.get('/rulesets/odd'))).document).toEqual({
      name: 'Odd',
      tracks: { heat: {} },
      cast: [{ stop: true }],
    });
  });
});
