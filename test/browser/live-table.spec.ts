import { test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { LAPTOP, PHONE, TV, inBrowser, type Room } from './support/index.js';
import { addMage } from './support/index.js';
import { dialog, field, gaugeReads, press, sees } from './support/index.js';

async function hawkAt(room: Room, tally: number) {
  const table = await room.campaign();
  await table.gm.play(addMage('hawk'));
  await table.gm.play({ type: 'SetTrack', caster: 'hawk', track: 'tally', value: tally });
  const player = await table.addPlayer('Ana', ['hawk']);
  const [desk, phone, screen] = await Promise.all([
    room.open(table.gmLink, LAPTOP),
    room.open(player.link, PHONE),
    room.open(table.screenLink, TV),
  ]);
  return { ...table, player, desk, phone, screen };
}

async function castWithRealDice(desk: Page, level: number, rolls: string[][]) {
  await field(desk, 'Real dice').check();
  await press(desk, 'New spell');
  await field(desk, 'Spell').fill('Gust');
  await desk.getByRole('radio', { name: String(level) }).check();
  await press(desk, 'Cast');
  for (const keys of rolls) {
    await sees(dialog(desk), 'Tap the tens die');
    for (const key of keys) await press(dialog(desk), key);
    await press(desk, 'Use this die');
  }
  await press(desk, 'Roll the rest for me');
}

inBrowser('one cast on three screens', (room) => {
  test('from 64, a die of 68 leaves the GM seeing 36, and the phone and the screen 73, uncertain', async () => {
    const { desk, phone, screen } = await hawkAt(room, 64);
    await gaugeReads(screen, 'Hawk', '64 of 65');
    await castWithRealDice(desk, 3, [['60', '8']]);
    await gaugeReads(desk, 'Hawk', '36 of 65, believed 73');
    await gaugeReads(phone, 'Hawk', '73 of 65, uncertain');
    await gaugeReads(screen, 'Hawk', '73 of 65, uncertain');
  });
});
