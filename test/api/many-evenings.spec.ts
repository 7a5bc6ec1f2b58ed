import { beforeAll, expect, test } from '@jest/globals';
import { DAY } from '@spellstream/protocol';
import { cast, newTable, startServer, withId, type TestServer } from '../support/index.js';

const CASTS_AN_EVENING = 60;

let server: TestServer;
beforeAll(async () => void (server = await startServer()));

test('after 30 evenings a phone joins, and follows an undo, on no more bytes than after one, and all is kept', async () => {
  const { gm, player } = await newTable(server);
  const desk = await gm.connect();
  const playAnEvening = () =>
    Promise.all(
      [
        { type: 'AdvanceTime', seconds: 30 * DAY, rest: true },
        ...Array.from({ length: CASTS_AN_EVENING }, () => cast('hawk')),
      ].map((command) => desk.send(withId(command))),
    );
  async function bytesToJoinAndUndo() {
    const phone = await player.connect();
    await gm.play({ type: 'Undo' });
    await phone.flush();
    phone.socket.close();
    expect(phone.frames.map(([event]) => event)).toEqual(['view', 'patch']);
    return JSON.stringify(phone.frames).length;
  }

  await playAnEvening();
  const afterOne = await bytesToJoinAndUndo();
  for (let evening = 2; evening <= 30; evening++) await playAnEvening();
  expect(await bytesToJoinAndUndo()).toBeLessThan(afterOne * 1.1);
  const casts = (await gm.history()).filter(({ type }) => type === 'CastSpell');
  expect(casts).toHaveLength(30 * CASTS_AN_EVENING);
}, 120_000);

test('an evening played on paper is entered afterwards, and the server rolls none of it', async () => {
  const { gm } = await newTable(server);
  const paper = [{}, {}, { backlash: [68], duration: [4] }].map((dice) =>
    cast('hawk', 5, { roll: 'table', dice }),
  );
  for (const command of paper) await gm.play(command);
  const dice = (await gm.history()).flatMap(({ dice = [] }) => dice);
  expect(dice).toMatchObject([68, 4].map((face) => ({ face, typed: true })));
  expect((await gm.view()).casters.hawk.tracks.tally).toBe(37);
});
