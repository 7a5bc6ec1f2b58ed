import { expect, test } from '@jest/globals';
import { addMage, ok } from '../../support/index.js';
import {
  LAPTOP,
  PHONE,
  article,
  becomes,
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
  sees,
  setTally,
  threeScreens,
} from '../support/index.js';

inBrowser('villains, companions and players who look after themselves', (room) => {
  test('three veiled cultists, a burst that catches the dog, and a night’s rest', async () => {
    const table = await hawkAt(room, 28);
    const { gm } = table;
    const sheet = { instinct: 5, constitution: 3, spellcraft: 10 };
    await gm.play(addMage('cultist', { ruleset: 'spell-points', sheet }));
    const { desk, phone, screen } = await threeScreens(room, table);
    await overrule(desk, 'Cultist', 'Veil their numbers');
    await gone(article(screen, 'Cultist').getByRole('meter'));
    await (await overrule(desk, 'Cultist', 'Copy')).getByRole('radio', { name: '2' }).check();
    await finish(desk, 'Copy');
    await article(screen, 'Cultist 3').waitFor();
    expect(await article(screen, 'Cultist 3').getByRole('meter').count()).toBe(0);

    await press(desk, 'Add a caster');
    await field(dialog(desk), 'Name').fill('Biscuit');
    await field(dialog(desk), 'Ruleset').selectOption('companion');
    await field(dialog(desk), 'Can take').fill('12');
    await field(dialog(desk), 'A second track').fill('Fear');
    await expectAccessible(desk, 'add-companion');
    await finish(desk, 'Add');
    await press(article(desk, 'Biscuit'), 'Mark Damage');
    await expectAccessible(desk, 'mark-track');
    await finish(desk, '+2');
    await gaugeReads(screen, 'Biscuit', '2 of 12');

    await gm.play({
      type: 'CastSpell',
      caster: 'cultist',
      spell: 'Doom',
      input: { points: 6, successes: 0 },
    });
    await press(desk, 'Deal the damage');
    expect(await field(dialog(desk), 'Damage').inputValue()).toBe('2d6');
    await field(dialog(desk), 'Damage').fill('4');
    for (const name of ['Biscuit', 'Hawk', 'Cultist'])
      await dialog(desk).getByRole('checkbox', { name, exact: true }).check();
    await expectAccessible(desk, 'deal-damage');
    await finish(desk, 'Deal it');
    await gaugeReads(screen, 'Biscuit', '6 of 12');
    await gone(button(desk, 'Deal the damage'));
    await press(desk.getByRole('article').filter({ hasText: '4 damage' }), 'Edit');
    await field(dialog(desk).getByRole('group', { name: 'Biscuit' }), 'Half').check();
    await dialog(desk).getByRole('checkbox', { name: 'Hawk', exact: true }).uncheck();
    await expectAccessible(desk, 'edit-damage');
    await finish(desk, 'Save the edit');
    await gaugeReads(screen, 'Biscuit', '4 of 12');
    expect((await gm.view()).casters.hawk.tracks.damageD).toBe(0);

    const effect = await overrule(desk, 'Hawk', 'Add an effect');
    await field(effect, 'Effect').fill('Hexed');
    await effect.getByText('More', { exact: true }).click();
    await press(effect, 'Add change');
    await field(effect, 'Figure').selectOption({ label: 'Limit' });
    await field(effect, 'By').fill('-15');
    await expectAccessible(desk, 'add-condition');
    await finish(desk, 'Add');
    await gaugeReads(phone, 'Hawk', '28 of 50');
    await sees(phone, 'Limit −15');

    await press(desk, 'Rest until morning');
    await becomes(async () => (await gm.view()).casters.hawk.tracks.tally < 28, true);
    expect((await gm.view()).casters.cultist.tracks).toMatchObject({ fatigue: 1, damageTaken: 4 });
    for (const [name, page] of Object.entries({ desk, phone, screen }))
      await expectAccessible(page, `villains-${name}`);
  });

  test('a player makes a caster, and then does what the house rules allow', async () => {
    const { gm, gmLink } = await room.campaign();
    const { joinLink } = await ok(gm.put('/joining', { open: true }));
    const [desk, phone] = await Promise.all([room.open(gmLink, LAPTOP), room.open(joinLink, PHONE)]);
    await press(phone, 'Make my own caster');
    await field(phone, 'Caster’s name').fill('Ash');
    await expectAccessible(phone, 'new-caster');
    await press(phone, 'Ask the GM');
    await press(desk, 'Refuse');
    await press(phone, 'Pick another caster');
    await press(phone, 'Ask the GM');
    await sees(phone, 'Waiting for the GM');
    await phone.reload();
    await sees(desk, 'Intelligence');
    await expectAccessible(desk, 'new-caster-desk');
    await press(desk, 'Approve');
    await button(phone, 'Recharge').waitFor();
    expect(await button(phone, 'Mark Tally').count()).toBe(0);

    const rules = { playersEditSheets: true, playersMarkTracks: true, playersRest: false };
    await gm.play({ type: 'SetHouseRules', rules });
    await gm.play(setTally(10, Object.keys((await gm.view()).casters)[0]));
    await gone(button(phone, 'Recharge'));
    await press(phone, 'Mark Tally');
    await expectAccessible(phone, 'mark-track-phone');
    await finish(phone, '−3');
    await sees(desk, 'marked by their player');
    await phone.getByText('My sheet', { exact: true }).click();
    await press(phone, 'Edit my sheet');
    await field(dialog(phone), 'Knowledge').fill('15');
    await finish(phone, 'Save');
    await gaugeReads(desk, 'Ash', '7 of 69');
    await press(desk, 'Undo last');
    await gaugeReads(phone, 'Ash', '7 of 66');
    await expectAccessible(phone, 'own-changes-phone');
  });
});
