import { expect, test } from '@jest/globals';
import { addHearthCaster, hearth, kindle, saveHearth } from '../../../libs/rules/src/testing/hearth.js';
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
} from '../support/index.js';
import { gaugeReads, gone, inBrowser, press, region, sees, tapDice, type Room } from '../support/index.js';

async function withAsh(room: Room) {
  const table = await room.campaign();
  await table.gm.play(saveHearth());
  await table.gm.play(addHearthCaster('ash'));
  return { ...table, player: await table.addPlayer('Phone 1', ['ash']) };
}

inBrowser('a campaign’s own ruleset', (room) => {
  test('a player prepares, describes, copies, renames and removes spells', async () => {
    const { gm, player } = await withAsh(room);
    const phone = await room.open(player.link, PHONE);
    const book = async () => (await gm.view()).casters.ash.spells.map(({ name, text }: any) => [name, text]);
    await press(phone, 'Spellbook');
    await press(phone, 'Prepare a spell');
    await field(phone, 'Spell').fill('Kindle');
    await dialog(phone).getByRole('radio', { name: '2' }).check();
    await field(phone, 'Description').fill('A spark.');
    await field(phone, 'Results').fill('1-3 Smoke\n4+ Fire');
    await expectAccessible(phone, 'phone-prepare');
    await press(phone, 'Save');
    await press(phone, 'Copy Kindle');
    await press(phone, 'Save');
    await press(phone, 'Edit Kindle (copy)');
    await field(phone, 'Spell').fill('Blaze');
    await press(phone, 'Save');
    await button(phone, 'Edit Blaze').waitFor();
    await expectAccessible(phone, 'phone-spellbook');
    await press(phone, 'Remove Kindle');
    await press(phone, 'Remove');
    await becomes(book, [['Blaze', 'A spark.']]);
  });

  test('a phone shows a lost spell, rests, uses an ability and answers a question', async () => {
    const { gm, gmLink, player } = await withAsh(room);
    const phone = await room.open(player.link, PHONE);
    await sees(button(phone, /^Vent/), 'There is no heat to vent.');
    await gm.play(kindle(1));
    await sees(button(phone, /^Kindle/), /Lost until .*breather/i);
    await expectAccessible(phone, 'phone-lost');
    await press(phone, 'Vent');
    await field(phone, 'Real dice').check();
    await press(phone, 'Use');
    await tapDice(phone, 'a d6', '1');
    await gaugeReads(phone, 'Ash', '1 of 5');
    await press(phone, 'Breather');
    await tapDice(phone, 'a d4', '1');
    await gone(phone.getByText(/Lost until/));

    await press(phone, /^Kindle/);
    await press(phone, 'Cast');
    await tapDice(phone, 'a d6', '6');
    await sees(region(phone, 'A question for you'), 'it stands as “A warm glow”');
    await expectAccessible(phone, 'phone-question');
    const desk = await room.open(gmLink, LAPTOP);
    await sees(region(desk, 'Rulings'), 'Pick a boon.');
    await expectAccessible(desk, 'desk-question');
    await press(phone, 'Cool down');
    await gaugeReads(phone, 'Ash', '1 of 5');
    await gone(region(desk, 'Rulings'));
  });

  test('open pages follow a change to it, and the desk sets its house rules', async () => {
    const { gm, gmLink, player } = await withAsh(room);
    const [phone, desk] = [await room.open(player.link, PHONE), await room.open(gmLink, LAPTOP)];
    await press(phone, 'New spell');
    await field(phone, 'Spell').fill('Kindle');
    await gm.play(
      saveHearth({ name: 'Forge', spell: { ...hearth.spell, wild: { label: 'Wild', default: false } } }),
    );
    await field(phone, 'Wild').check();
    await dialog(phone).getByRole('radio', { name: '1' }).check();
    await finish(phone, 'Cast');
    await sees(article(desk, 'Ash'), 'Forge');
    await press(desk, 'House rules');
    await field(region(desk, 'Forge'), 'Heat lost in a night').fill('5');
    await expectAccessible(desk, 'desk-house-rules');
    await press(desk, 'Save house rules');
    await becomes(async () => (await gm.view()).house['hearth.cooling'], 5);
    expect((await gm.view()).casters.ash.spells[0].input).toEqual({ flame: 1, wild: true });
  });
});
