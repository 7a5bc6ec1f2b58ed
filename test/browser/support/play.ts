import type { Page } from 'playwright-core';
import { addMage } from '../../support/index.js';
import { article, dialog, press } from './page.js';
import { LAPTOP, PHONE, TV, type Room } from './room.js';

/** A campaign with Hawk at that tally, and a seat that plays him. */
export async function hawkAt(room: Room, tally: number) {
  const table = await room.campaign();
  await table.gm.play(addMage('hawk'));
  await table.gm.play(setTally(tally));
  return { ...table, player: await table.addPlayer('Phone 1', ['hawk']) };
}

export const setTally = (value: number, caster = 'hawk') => ({
  type: 'SetTrack',
  caster,
  track: 'tally',
  value,
});

export async function threeScreens(room: Room, table: Awaited<ReturnType<typeof hawkAt>>) {
  const [desk, phone, screen] = await Promise.all([
    room.open(table.gmLink, LAPTOP),
    room.open(table.player.link, PHONE),
    room.open(table.screenLink, TV),
  ]);
  for (const page of [desk, phone, screen]) await article(page, 'Hawk').waitFor();
  return { desk, phone, screen };
}

/** Answers the next prompt for dice, key by key. */
export async function tapDice(page: Page, dice: string, ...keys: string[]): Promise<void> {
  const prompt = page.getByRole('dialog', { name: `Roll ${dice}`, exact: true });
  await prompt.getByRole('img', { name: 'not typed' }).first().waitFor();
  for (const key of keys) await press(prompt, key);
  await press(prompt, /^Use /);
}

/** Picks an item from a caster's menu on the desk, and gives the dialog that it may open. */
export async function overrule(desk: Page, caster: string, item: string) {
  await press(desk, `Overrule ${caster}`);
  await press(article(desk, caster), item);
  return dialog(desk);
}
