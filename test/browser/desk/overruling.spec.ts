import { expect, test } from '@jest/globals';
import { DAY, HOUR } from '@spellstream/protocol';
import type { Page } from 'playwright-core';
import { addMage } from '../../support/index.js';
import { LAPTOP, article, becomes, dialog, field, finish, inBrowser, press, sees } from '../support/index.js';

async function overrule(desk: Page, caster: string, item: string): Promise<void> {
  await press(desk, `Overrule ${caster}`);
  await desk.getByText(item, { exact: true }).click();
}

inBrowser('overruling from the desk', (room) => {
  test('two desks edit one sheet, and neither undoes the other unawares', async () => {
    const { gm, gmLink } = await room.campaign();
    const { sheet } = addMage('hawk');
    await gm.play(addMage('hawk', { sheet: { ...sheet, arcana: { air: 3, fire: 1 } } }));
    const desk = await room.open(gmLink, LAPTOP);
    await overrule(desk, 'Hawk', 'Edit the sheet');
    await field(dialog(desk), 'Knowledge').fill('10');
    await dialog(desk)
      .getByLabel(/^Mastery/)
      .last()
      .fill('2');
    await gm.play({
      type: 'UpdateCaster',
      caster: 'hawk',
      sheet: { knowledge: 12, arcana: { air: 4, fire: 1 } },
    });

    await press(dialog(desk), 'Save');
    await sees(dialog(desk), 'Knowledge has changed from 13 to 12');
    await finish(desk, 'Save');
    expect((await gm.view()).casters.hawk.sheet).toMatchObject({
      knowledge: 10,
      arcana: { air: 4, fire: 2 },
    });

    await gm.play(addMage('twin', { name: 'Hawk' }));
    await gm.play({ type: 'UpdateCaster', caster: 'twin', status: 'dead' });
    await overrule(desk, 'Hawk (2)', 'Retire');
    await becomes(async () => (await gm.view()).casters.twin.status, 'retired');
    await desk
      .getByText(/retired/i)
      .first()
      .click();
    await overrule(desk, 'Hawk (2)', 'Return to play');
    await becomes(async () => (await gm.view()).casters.twin.status, 'dead');
  });

  test('a rest until morning can be edited to a length', async () => {
    const { gm, gmLink } = await room.campaign();
    await gm.play(addMage('hawk'));
    const desk = await room.open(gmLink, LAPTOP);
    const clock = async () => (await gm.view()).clock;
    await press(desk, '+1 hour');
    await press(desk, 'Rest until morning');
    await becomes(clock, DAY);
    await press(article(desk, 'The party rests for 23 hours'), 'Edit');
    await dialog(desk).getByLabel('How long').first().fill('8');
    await finish(desk, 'Save the edit');
    await becomes(clock, 9 * HOUR);
  });
});
