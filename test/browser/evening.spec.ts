// One evening from the admin link on, with a GM, two phones and the table screen. Only the pages are touched.
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { encode } from 'uqr';
import { ADMIN_KEY, LAPTOP, PHONE, TABLET, TABLE_URL, TV, inBrowser, type Room } from './support/index.js';
import { article, becomes, button, dialog, field, finish, gaugeReads, gone } from './support/index.js';
import { overrule, press, region, sees, status, tapDice } from './support/index.js';

type Evening = Record<'desk' | 'screen' | 'hawkPhone' | 'sablePhone', Page> & { joinLink: string };

const entry = (page: Page, headline: string | RegExp) => article(region(page, 'Log'), headline).first();
const spell = (page: Page, name: string) => page.getByRole('button', { name: new RegExp(`^${name} `) });

async function allRead({ desk, screen, hawkPhone }: Evening, tally: number) {
  for (const page of [desk, screen, hawkPhone]) await gaugeReads(page, 'Hawk', `${tally} of 66`);
}

async function join(room: Room, link: string, player: string, caster: RegExp) {
  const phone = await room.openNew(link, PHONE);
  await field(phone, 'Your name (optional)').fill(player);
  await press(phone, caster);
  return phone;
}

async function gather(room: Room): Promise<Evening> {
  const desk = await room.openNew(`${TABLE_URL}/admin#${ADMIN_KEY}`, LAPTOP);
  await press(desk, 'Open a demo campaign');
  await press(desk, 'Table screen');
  const screen = await room.openNew(await field(desk, 'Link').inputValue(), TV);
  await finish(desk, 'Close');
  await press(desk, /^Invite players/);
  const joinLink = await field(desk, 'Join link').inputValue();
  await finish(desk, 'Close');

  const squares = await field(screen, 'QR code to join').locator('path').getAttribute('d');
  const drawn = [...squares!.matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => [+x, +y]);
  const { data } = encode(joinLink, { border: 3 });
  expect(drawn).toEqual(data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? [[x, y]] : []))));

  const hawkPhone = await join(room, joinLink, 'Phone 1', /^Hawk Free/);
  const sablePhone = await join(room, joinLink, 'Phone 2', /^Sable Free/);
  await sees(article(desk, 'Hawk'), 'Phone 1 online');
  await sees(article(desk, 'Sable'), 'Phone 2 online');
  expect(await hawkPhone.evaluate(() => isSecureContext)).toBe(false);
  return { desk, screen, hawkPhone, sablePhone, joinLink };
}

async function castInTwoTaps(evening: Evening) {
  await spell(evening.hawkPhone, 'Gust').tap();
  await sees(region(evening.hawkPhone, 'Odds'), '→ 9');
  await button(evening.hawkPhone, 'Cast').tap();
  await allRead(evening, 9);
}

async function overcastWithRealDice({ sablePhone, screen }: Evening) {
  await spell(sablePhone, 'Black Lightning').tap();
  await sees(region(sablePhone, 'What may happen'), /\d%/);
  await field(sablePhone, 'Real dice').check();
  await press(sablePhone, 'Cast');
  await tapDice(sablePhone, 'a d20', '20');
  await sees(region(sablePhone, 'Latest'), /Unscathed.*a natural 20/);
  await region(sablePhone, 'Latest').getByRole('img', { name: 'd20: 20, typed' }).waitFor();
  await entry(screen, /^Sable casts Black Lightning/).waitFor();
}

async function castForThoseWithoutPhones({ desk, screen }: Evening) {
  for (const [caster, name] of [
    ['Ivo', 'Frost Dart'],
    ['Orin', 'Stone Dart'],
    ['Morg', 'Spark'],
  ]) {
    await spell(desk, name).click();
    await region(desk, 'Odds').getByRole('status').waitFor();
    await finish(desk, 'Cast');
    await entry(screen, new RegExp(`^${caster} casts ${name}`)).waitFor();
  }
}

async function keepASecretThenTellIt({ desk, screen, hawkPhone, sablePhone }: Evening) {
  const form = await overrule(desk, 'Hawk', 'Add an effect');
  await field(form, 'Effect').fill('Nightmares');
  await form.getByLabel('Secret').check();
  await finish(desk, 'Add');
  // Once a later action has arrived, so has all that the secret could have sent.
  const aRoundPasses = async (shown: string) => {
    await press(desk, '+1 round');
    for (const page of [screen, hawkPhone, sablePhone]) await sees(page.getByRole('timer'), shown);
  };
  const reveal = async (to: string) => {
    await press(field(desk, 'Effects on Hawk'), 'Reveal');
    await field(desk, to).check();
    await finish(desk, 'Reveal');
  };

  await aRoundPasses('Round 2');
  for (const page of [screen, hawkPhone, sablePhone])
    expect(await page.content()).not.toContain('Nightmares');
  await reveal('Only Phone 1');
  await sees(field(hawkPhone, 'Effects on Hawk'), 'Nightmares');
  await aRoundPasses('Round 3');
  for (const page of [screen, sablePhone]) expect(await page.content()).not.toContain('Nightmares');
  await reveal('Everyone');
  await sees(field(screen, 'Effects on Hawk'), 'Nightmares');
}

async function flagAMistakeAndAmendIt(evening: Evening) {
  const { desk, hawkPhone } = evening;
  await spell(hawkPhone, 'Thunderhead').tap();
  await finish(hawkPhone, 'Cast');
  await allRead(evening, 34);
  await press(hawkPhone, 'That was a mistake');
  await sees(region(desk, 'Needs you'), 'Hawk casts Thunderhead');
  await press(desk, 'Edit it');
  await dialog(desk).getByRole('radio', { name: '4' }).check();
  await finish(desk, 'Save the edit');
  await allRead(evening, 25);
  await gone(button(desk, 'Edit it'));
}

async function undoWithAPreview(evening: Evening) {
  const { desk } = evening;
  await field(await overrule(desk, 'Hawk', 'Set a track'), 'New value').fill('66');
  await finish(desk, 'Set');
  await field(desk, 'Real dice').check();
  await spell(desk, 'Whisper on the Wind').click();
  await press(desk, 'Cast');
  await tapDice(desk, 'a d100', '60', '8');
  await tapDice(desk, 'a d10', '2');
  await gaugeReads(desk, 'Hawk', '33 of 66, believed 67');
  await field(desk, 'Real dice').uncheck();

  await press(entry(desk, /Tally is set to 66/), 'Undo');
  await sees(field(desk, 'What changes'), 'Hawk’s Whisper on the Wind no longer rolls backlash');
  await finish(desk, 'Undo');
  await allRead(evening, 26);
}

async function castOfflineAndReload(evening: Evening) {
  const { hawkPhone, desk } = evening;
  await hawkPhone.context().setOffline(true);
  await sees(status(hawkPhone, 'Connection'), 'Offline');
  await spell(hawkPhone, 'Gust').tap();
  await finish(hawkPhone, 'Cast');
  await sees(status(hawkPhone, 'Outbox'), 'Pending: Hawk’s Gust');
  await allRead(evening, 26);

  // The page is gone before the network is back, so only what it stored can send the cast.
  const seat = hawkPhone.url();
  await hawkPhone.goto('about:blank');
  await sees(article(desk, 'Hawk'), 'Phone 1 away');
  await hawkPhone.context().setOffline(false);
  await hawkPhone.goto(seat);
  await allRead(evening, 35);
  await hawkPhone.reload();
  await allRead(evening, 35);
}

async function castThroughARestart(room: Room, evening: Evening) {
  const { hawkPhone, screen } = evening;
  await room.server.kill();
  await sees(status(screen, 'Connection'), 'out of date');
  await spell(hawkPhone, 'Whisper on the Wind').tap();
  await finish(hawkPhone, 'Cast');
  await sees(status(hawkPhone, 'Outbox'), 'Pending');
  await room.server.start();
  await allRead(evening, 36);
}

async function reclaimOnANewPhone(room: Room, { desk, sablePhone, joinLink }: Evening) {
  const borrowed = await join(room, joinLink, 'Phone 2', /^Sable Taken/);
  await sees(borrowed, 'Waiting for the GM');
  await press(desk, 'Approve');
  await spell(borrowed, 'Eclipse').waitFor();
  await gone(spell(sablePhone, 'Eclipse'));
}

async function carryOnFromATablet(room: Room, evening: Evening) {
  const tablet = await room.openNew(evening.desk.url(), TABLET);
  const logOf = (page: Page) => region(page, 'Log').getByRole('article').allTextContents();
  await becomes(() => logOf(tablet), await logOf(evening.desk));
  await press(article(region(tablet, 'Log'), 'Hawk casts Gust').nth(1), 'Undo');
  await allRead(evening, 27);
  await tablet.keyboard.press('Control+Shift+Z');
  await allRead(evening, 36);
}

async function replayAsARecap(evening: Evening) {
  const { desk, screen, hawkPhone } = evening;
  await press(desk, 'Replay');
  await field(desk, 'Moment').press('End');
  await press(desk, 'Step back');
  await gaugeReads(desk, 'Hawk', '35 of 66');
  await press(desk, 'Show on the table screen');
  await sees(screen, 'Recap: this is the past');
  await field(desk, 'Moment').press('ArrowLeft');
  await gaugeReads(screen, 'Hawk', '26 of 66');

  await spell(hawkPhone, 'Gust').tap();
  await finish(hawkPhone, 'Cast');
  await gaugeReads(hawkPhone, 'Hawk', '45 of 66');
  await gaugeReads(screen, 'Hawk', '26 of 66');
  await press(desk, 'End the recap');
  await gaugeReads(screen, 'Hawk', '45 of 66');
}

async function lookBack({ hawkPhone }: Evening) {
  await press(hawkPhone, 'History');
  await field(hawkPhone, 'Search').fill('gust');
  const found = hawkPhone.getByRole('article');
  await becomes(
    () => found.evaluateAll((entries) => entries.map(({ ariaLabel }) => ariaLabel)),
    Array(3).fill('Hawk casts Gust'),
  );
}

inBrowser('an evening', (room) => {
  test('from the admin link to the recap', async () => {
    const evening = await gather(room);
    await castInTwoTaps(evening);
    await overcastWithRealDice(evening);
    await castForThoseWithoutPhones(evening);
    await keepASecretThenTellIt(evening);
    await flagAMistakeAndAmendIt(evening);
    await undoWithAPreview(evening);
    await castOfflineAndReload(evening);
    await castThroughARestart(room, evening);
    await reclaimOnANewPhone(room, evening);
    await carryOnFromATablet(room, evening);
    await replayAsARecap(evening);
    await lookBack(evening);
  });
});
