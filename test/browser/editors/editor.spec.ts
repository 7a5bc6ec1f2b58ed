import { expect, test } from '@jest/globals';
import {
  addEntry,
  addStep,
  box,
  enter,
  group,
  list,
  makeNew,
  save,
  trial,
  turnTo,
} from '../support/editor.js';
import {
  PHONE,
  becomes,
  button,
  dialog,
  expectAccessible,
  field,
  finish,
  gaugeReads,
  gone,
  inBrowser,
  ok,
  press,
  region,
  sees,
} from '../support/index.js';
import { atRulesets, importFile, withSpark } from '../support/rulesets.js';

inBrowser('the ruleset editor', (room) => {
  test('a GM builds Ember from blank, as the manual says, and a phone casts with it', async () => {
    const table = await room.campaign();
    const desk = await atRulesets(room, table.gmLink);
    await button(desk, 'Start from blank').waitFor();
    await expectAccessible(desk, 'editor-list');
    await press(desk, 'Start from blank');
    await box(desk, 'Name').fill('Ember');
    await expectAccessible(desk, 'editor-blank');

    for (const [part, label, most] of [
      ['Sheet', 'Temper', '20'],
      ['Spells', 'Flame', '6'],
    ] as const) {
      await turnTo(desk, part);
      const entry = await addEntry(desk, 'field', label);
      await box(entry, 'Least').fill('1');
      await box(entry, 'Most').fill(most);
    }
    await expectAccessible(desk, 'editor-field');
    await turnTo(desk, 'Tracks');
    await box(await addEntry(desk, 'track', 'Heat'), 'Measured against').pressSequentially('tem');
    await desk.getByRole('option', { name: /^temper/ }).waitFor();
    await expectAccessible(desk, 'editor-completion');
    await desk.getByRole('option', { name: /^temper/ }).click();

    await turnTo(desk, 'Casting');
    const cast = group(desk, 'When a spell is cast');
    const pay = await addStep(cast, 'Pay');
    await list(pay, 'Price: track').selectOption('Heat');
    await box(pay, 'Price').fill('flame');
    const test = await addStep(cast, 'If');
    await desk.keyboard.type('heet > temper');
    await sees(test, '“heet” is not a name here. Did you mean “heat”?');
    await expectAccessible(desk, 'editor-mistake');
    await box(test, 'Test').fill('heat > temper');
    const roll = await addStep(test, 'Roll on a table');
    await makeNew(list(roll, 'Table'), 'table', 'Flare');
    await box(roll, 'Added to the roll').fill('heat - temper');
    await gone(region(desk, 'To mend'));
    await expectAccessible(desk, 'editor-steps');

    await turnTo(desk, 'Tables');
    await press(desk, /^Flare/);
    await box(group(desk, 'Row 1-6'), 'Title').fill('Steady');
    await enter(box(group(desk, 'Row 1-6'), 'Totals'), '4 or less');
    async function addRow(offered: string, totals: string, title: string) {
      await button(desk, 'Add a row').press('Space');
      await enter(box(group(desk, `Row ${offered}`), 'Totals'), totals);
      const row = group(desk, `Row ${totals}`);
      await box(row, 'Title').fill(title);
      await press(row, /^harmless/);
      return row;
    }
    const scorched = await addStep(await addRow('5-6', '5-7', 'Scorched'), 'Start an effect');
    await makeNew(list(scorched, 'Effect'), 'effect', 'Smouldering');
    await box(scorched, 'How long').fill('1d4');
    const ablaze = await addRow('8', '8+', 'Ablaze');
    await list(ablaze, 'How bad it is').selectOption('Deadly');
    await addStep(ablaze, 'Set the caster’s fate');
    await expectAccessible(desk, 'editor-table');
    await turnTo(desk, 'Effects');
    await press(desk, /^Smouldering/);
    await field(desk, 'It blocks casting').check();
    await turnTo(desk, 'Rests');
    const cool = await addStep(group(desk, 'The night’s rest'), 'Change a track');
    await list(cool, 'Change: track').selectOption('Heat');
    await box(cool, 'Change').fill('-3');

    await desk.reload();
    await trial(desk).getByRole('radio', { name: '4' }).check();
    await sees(region(desk, 'Odds'), '33% you die');
    await trial(desk).getByRole('radio', { name: '1' }).check();
    await press(trial(desk), 'Cast');
    await gaugeReads(desk, 'Trial caster', '1 of 1');
    await expectAccessible(desk, 'editor-trial');
    await press(trial(desk), 'Rest');
    await gaugeReads(desk, 'Trial caster', '0 of 1');
    expect((await table.gm.view()).log).toEqual([]);

    await save(desk);
    expect((await ok(table.gm.get('/rulesets/ember'))).document).toEqual({
      name: 'Ember',
      sheet: { temper: { label: 'Temper', min: 1, max: 20 } },
      spell: { flame: { label: 'Flame', min: 1, max: 6 } },
      tracks: { heat: { label: 'Heat', against: 'temper' } },
      cast: [
        { pay: { heat: 'flame' } },
        { if: 'heat > temper', then: [{ table: 'flare', plus: 'heat - temper' }] },
      ],
      rest: [{ change: { heat: -3 } }],
      tables: {
        flare: {
          name: 'Flare',
          die: 'd6',
          rows: {
            '4 or less': 'Steady',
            '5-7': { title: 'Scorched', do: [{ effect: 'smouldering', for: '1d4 minutes' }] },
            '8+': { title: 'Ablaze', severity: 'deadly', do: [{ status: 'dead' }] },
          },
        },
      },
      effects: { smouldering: { title: 'Smouldering', blocksCasting: true } },
    });

    await press(desk, 'Table');
    await press(desk, 'Add a caster');
    await field(desk, 'Name').fill('Ash');
    await field(desk, 'Ruleset').selectOption('Ember');
    await field(desk, 'Temper').fill('9');
    await finish(desk, 'Add');
    const player = await table.addPlayer('Phone 1', Object.keys((await table.gm.view()).casters));
    const phone = await room.open(player.link, PHONE);
    await press(phone, /new spell|another spell/i);
    await field(phone, 'Spell').fill('Kindle');
    await dialog(phone).getByRole('radio', { name: '4' }).check();
    await finish(phone, 'Cast');
    await gaugeReads(phone, 'Ash', '4 of 9');
  });

  test('a name follows its label through formulas, steps move, a table is pasted, and a slip is taken back', async () => {
    const { saved, edit } = await withSpark(room);
    const desk = await edit();
    await turnTo(desk, 'Tracks');
    await press(desk, /^Strain/);
    await enter(box(desk, 'Name in formulas'), 'Cost');
    await sees(desk, '“cost” is taken');
    await enter(box(desk, 'Name in formulas'), 'Stress');
    await sees(desk, 'Renamed, here and in 2 other places.');

    await turnTo(desk, 'Spells');
    await press(desk, /^Cost/);
    await list(desk, 'Kind').selectOption('A few words');
    await press(region(desk, 'To mend'), /^Sample/);
    await sees(group(desk, 'Spell 1'), '“cost” must be');
    await press(desk, 'Take back');

    await turnTo(desk, 'Tables');
    await press(desk, 'Move, copy or remove Surge');
    await press(desk, 'Remove');
    await sees(region(desk, 'To mend'), '“surge” is not a table');
    await expectAccessible(desk, 'editor-removed');
    await press(desk, 'Take that back');
    await gone(region(desk, 'To mend'));
    await press(desk, /^Surge/);
    await box(group(desk, 'Surge'), 'Label').fill('Wild surge');
    await press(desk, 'Paste rows in their place');
    await dialog(desk).getByRole('textbox').fill('1–3 Sparks\n4–5 Smoke\n6 Frogs');
    await press(desk, 'Read the text');
    await button(desk, 'Use this table').waitFor();
    await expectAccessible(desk, 'editor-paste');
    await finish(desk, 'Use this table');

    await turnTo(desk, 'Casting');
    const move = async (step: string, how: string) => {
      await group(desk, step)
        .getByRole('button', { name: /^More for/ })
        .first()
        .press('Enter');
      await desk.getByRole('menuitem', { name: how }).press('Enter');
    };
    await move('Step 1: Pay', 'Move down');
    await move('Step 2: Pay', 'Move into the step above');
    await becomes(() => group(group(desk, 'Step 1: If'), 'Step 2: Pay').locator(':focus').count(), 1);
    await save(desk);
    expect(await saved()).toMatchObject({
      cast: [{ if: 'stress > 3', then: [{ table: 'surge' }, { pay: { stress: 'cost' } }] }],
      tables: {
        surge: { name: 'Wild surge', die: 'd6', rows: { '1-3': { title: 'Sparks' }, 6: { title: 'Frogs' } } },
      },
    });
  });

  test('the trial caster uses an ability, answers, rests and waits, and the campaign hears none of it', async () => {
    const { gm, gmLink } = await room.campaign();
    const desk = await atRulesets(room, gmLink);
    const choices = { calm: { label: 'Calm' }, rage: { label: 'Rage', do: [{ change: { strain: 2 } }] } };
    const brace = [
      { change: { strain: 3 } },
      { ask: 'How?', who: 'player', name: 'how', default: 'calm', choices },
    ];
    const document = {
      ...{ name: 'Grit', tracks: { strain: { against: 9 } }, abilities: { brace: { do: brace } } },
      rest: { recover: { track: 'strain', chosen: true } },
      timers: [{ every: '1 hour', do: [{ change: { strain: -1 } }] }],
    };
    await importFile(desk, JSON.stringify(document));
    for (const name of ['Brace', 'Use', 'Rage']) await press(trial(desk), name);
    await gaugeReads(desk, 'Trial caster', '5 of 9');
    await press(trial(desk), 'Wait');
    await press(trial(desk), 'An hour');
    await gaugeReads(desk, 'Trial caster', '4 of 9');
    await press(trial(desk), 'Rest');
    await finish(desk, 'Rest');
    await gaugeReads(desk, 'Trial caster', '0 of 9');
    expect(await gm.view()).toMatchObject({ clock: 0, log: [] });
  });
});
