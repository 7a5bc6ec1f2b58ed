import { describe, expect, it } from '@jest/globals';
import { Table, playerOf } from '../testing/table.js';

const oddsOf = (ruleset: string, input: object, sheet = {}) =>
  new Table().add('mage', ruleset, sheet).odds('mage', input);

describe('known odds', () => {
  it('Risk 2 is a 4% mishap', () => {
    const odds = oddsOf('spell-failure', { difficulty: 15, risk: 2 });
    expect(odds).toMatchObject({ success: 0.55, backlash: 0.04, headline: '4% backlash' });
    expect(odds.rows).toEqual({ misapplied: 0.022, 'self-harm': 0.018 });
    expect(odds.notes).toEqual(['At Magic 2, a d20 of 10 meets the difficulty.']);
  });

  it('a fatiguing spell that can be botched costs 1 or 2', () => {
    expect(oddsOf('spell-failure', { difficulty: 20, fatiguing: true }).costs).toEqual([
      { track: 'fatigue', label: 'Fatigue', min: 1, max: 2 },
    ]);
  });

  it('cost 30 is even odds, and from cost 27 every failure is fatal', () => {
    expect(oddsOf('catastrophe', { cost: 30 })).toMatchObject({ success: 0.5, headline: '50% you die' });
    expect(oddsOf('catastrophe', { cost: 27, result: 'failure' }).headline).toBe('Certain death');
    expect(oddsOf('catastrophe', { cost: 26, result: 'failure' }).death).toBe(0.9);
  });

  it.each([
    [0, 0.8],
    [1, 0.75],
    [2, 0.65],
    [3, 0.5],
    [4, 0.3],
  ])('Power 5 at Focus %i kills %f of fresh casters', (focus, death) => {
    expect(oddsOf('overcasting', { power: 5 }, { focus })).toMatchObject({
      success: 1,
      death,
      backlash: 0.95,
    });
  });

  it('an overcast costs its strain, and not the fatigue of a row', () => {
    const table = new Table().add('mage', 'overcasting').set('mage', 'strain', 3);
    expect(table.odds('mage', { power: 3 })).toMatchObject({
      costs: [{ track: 'strain', min: 4, max: 4 }],
      notes: ['An overcast: strain 7 and risk 3 come off the d20.'],
    });
    expect(table.odds('mage', { power: 2 })).toMatchObject({ headline: 'No risk of backlash', costs: [] });
  });

  it('a pool of twice the TN less one is even odds, however large', () => {
    expect(oddsOf('spell-points', { points: 6 }, { spellcraft: 9 }).success).toBe(0.5);
    expect(oddsOf('spell-points', { points: 196 }, { spellcraft: 199 }).success).toBeCloseTo(0.5, 12);
  });

  it('mana-tally counts the rolls that would be due', () => {
    const table = new Table().add('hawk', 'mana-tally').set('hawk', 'tally', 68);
    const odds = table.odds('hawk', { level: 3 });
    expect(odds.headline).toBe('2 backlash rolls');
    expect(odds.rows.nothing).toBeCloseTo(18 / 97, 12);
    expect(table.set('hawk', 'tally', 0).odds('hawk', { level: 3, result: 'failure' })).toEqual(
      expect.objectContaining({ success: 0, rows: {} }),
    );
  });
});

describe('a player’s odds', () => {
  it.each([
    ['mana-tally', { level: 3 }, { kind: 'drain', place: 'Here' }],
    ['mana-tally', { level: 3 }, { kind: 'sinkhole', place: 'Here' }],
    ['mana-tally', { level: 3 }, { kind: 'extra-roll', caster: 'mage' }],
    ['spell-failure', { difficulty: 15 }, { kind: 'maintained', caster: 'mage' }],
    ['overcasting', { power: 4 }, { kind: 'paralyzed', caster: 'mage' }],
    ['spell-points', { points: 4 }, { kind: 'no-casting', caster: 'mage' }],
    ['catastrophe', { cost: 9 }, { kind: 'petrified', caster: 'mage' }],
  ])('under %s ignore a secret until it is revealed (%#)', (ruleset, input, effect) => {
    const table = new Table().add('mage', ruleset);
    const innocent = table.odds('mage', input, playerOf('mage'));
    table.send({ type: 'AddEffect', ...effect, secret: true });
    expect(table.odds('mage', input, playerOf('mage'))).toEqual(innocent);
    expect(table.odds('mage', input)).not.toEqual(innocent);
    table.send({ type: 'Reveal', effect: table.effects[0]!.id });
    expect(table.odds('mage', input, playerOf('mage'))).toEqual(table.odds('mage', input));
  });

  it('ignore the aura of a hidden caster', () => {
    const table = new Table().add('hawk', 'mana-tally').add('villain', 'mana-tally', {}, { hidden: true });
    table.send({ type: 'AddEffect', kind: 'backlash-aura', caster: 'villain' });
    expect(table.odds('hawk', { level: 1 }, playerOf('hawk')).rolls).toBe(0);
    expect(table.odds('hawk', { level: 1 }).rolls).toBe(1);
  });

  it('follow the tally that the caster believes', () => {
    const table = new Table().add('hawk', 'mana-tally').set('hawk', 'tally', 64);
    table.cast('hawk', { level: 3 }, { backlash: [68] });
    expect(table.odds('hawk', { level: 1 }, playerOf('hawk')).rolls).toBe(1);
    expect(table.odds('hawk', { level: 1 }).rolls).toBe(0);
  });
});

it('names the same block to a player, whichever of two began in secret', () => {
  const notes = ['no-casting', 'knocked-out'].map((first) => {
    const table = new Table().add('hawk', 'mana-tally');
    table.send({ type: 'AddEffect', kind: first, caster: 'hawk', secret: true });
    for (const kind of ['no-casting', 'knocked-out']) table.send({ type: 'AddEffect', kind, caster: 'hawk' });
    return table.odds('hawk', { level: 1 }, playerOf('hawk')).notes;
  });
  expect(notes).toEqual([['Knocked out'], ['Knocked out']]);
});
