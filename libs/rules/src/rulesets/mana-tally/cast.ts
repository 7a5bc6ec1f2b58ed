import { plural, type OddsLine } from '@spellstream/protocol';
import { findEffect, on, sum, type Cast, type CountedOdds, type Term, type Turn } from '../../kit.js';
import { auraNear } from './auras.js';
import { backlashTable, readFace, rollBacklash } from './backlash.js';
import type { Input, Mage } from './declaration.js';
import type { EffectKind } from './effects.js';

const MOST_ROLLS = 100;

const SPECTACLE: Partial<Record<Input['result'], Term>> = {
  'spectacular-success': ['spectacular success', -1],
  'spectacular-failure': ['spectacular failure', 1],
};

/** What bears on a cast from outside. The server cannot apply these to the table's own skill roll, so it reports them. */
const SKILL_NOTES = {
  node: 'A mana node here eases the skill roll.',
  drain: 'A mana drain here hinders the skill roll.',
  'dampening-aura': 'A dampening aura nearby: mastery −2.',
  'hindering-aura': 'A hindering aura nearby: difficulty +10.',
} as const satisfies Partial<Record<EffectKind, string>>;

/** Not even revealing the cast opens its notes, which may tell of a hidden caster's aura or the true tally. */
const GM_ALONE = { seen: 'gm' } as const;

function surroundings(turn: Turn, mage: Mage): Set<string> {
  const around = new Set<string>();
  if (turn.state.effects.size === 0) return around;
  for (const kind of ['node', 'drain']) if (findEffect(turn, { place: mage.place }, kind)) around.add(kind);
  for (const kind of ['dampening-aura', 'hindering-aura', 'backlash-aura']) {
    if (auraNear(turn, mage, kind)) around.add(kind);
  }
  return around;
}

const skillNotes = (around: Set<string>): string[] =>
  Object.entries(SKILL_NOTES).flatMap(([kind, note]) => (around.has(kind) ? note : []));

function costOf(
  { level, result, discount = 0 }: Input,
  around: Set<string>,
): { cost: number; working: string } {
  const { total, working } = sum(
    ['level', level],
    SPECTACLE[result] ?? ['result', 0],
    ['node', around.has('node') ? -1 : 0],
    ['drain', around.has('drain') ? 1 : 0],
  );
  const cost = Math.max(0, Math.max(0, total) ** 2 - discount);
  return { cost, working: `${working}, squared${discount ? `, less discount ${discount}` : ''}: ${cost}` };
}

function rollsDue(
  turn: Turn,
  mage: Mage,
  tally: number,
  around: Set<string>,
): { rolls: number; working: string } {
  const limit = turn.track(mage, 'limit');
  const forExcess = Math.max(0, Math.ceil((tally - limit) / 10));
  const reasons = [
    ...(forExcess > 0 ? [`tally ${tally} is ${tally - limit} over limit ${limit}`] : []),
    ...(findEffect(turn, on(mage), 'extra-roll') ? ['an extra roll'] : []),
    ...(around.has('backlash-aura') ? ['a backlash aura nearby'] : []),
  ];
  const extras = reasons.length - (forExcess > 0 ? 1 : 0);
  return { rolls: Math.min(MOST_ROLLS, forExcess + extras), working: reasons.join('; ') };
}

const succeeds = ({ result }: Input): boolean => result === 'success' || result === 'spectacular-success';

export function cast(turn: Turn, mage: Mage, cast: Cast<Input>): void {
  const { input, spell } = cast;
  const around = surroundings(turn, mage);
  cast.record(succeeds(input) ? 'success' : 'failure', { text: SPECTACLE[input.result]?.[0] });

  const notes = skillNotes(around);
  if (notes.length > 0) turn.note(mage, 'skill-roll', notes.join(' '), GM_ALONE);

  // Players get the working that they could do themselves, when it comes to the real cost.
  const real = costOf(input, around);
  const expected = costOf({ level: input.level, result: input.result }, new Set());
  turn.gainStrain(mage, 'tally', real.cost, {
    working: expected.cost === real.cost ? expected.working : undefined,
    secretWorking: expected.working === real.working ? undefined : real.working,
  });

  const { rolls, working } = rollsDue(turn, mage, turn.track(mage, 'tally'), around);
  if (rolls === 0) return;
  turn.note(mage, 'rolls-due', `${plural(rolls, 'backlash roll')} due`, {
    ...GM_ALONE,
    working,
    figures: { rolls },
  });
  rollBacklash(turn, mage, rolls, { level: input.level, spell });
}

/** A hundred d100s have too many branches to follow, so this counts one roll. A redirect only rolls again. */
export function odds(turn: Turn, mage: Mage, { input }: Cast<Input>): CountedOdds {
  const around = surroundings(turn, mage);
  const { cost } = costOf(input, around);
  const { rolls } = rollsDue(turn, mage, turn.track(mage, 'tally') + cost, around);
  const faces = Array.from({ length: rolls > 0 ? backlashTable.sides : 0 }, (_, i) =>
    readFace(turn, mage, i + 1),
  );
  const final = faces.filter(({ row }) => !row.redirect).map(({ landing }) => landing);
  const lines = new Map<string, OddsLine>();
  for (const { key, title, severity } of final) {
    const chance = final.filter((landing) => landing.key === key).length / final.length;
    lines.set(key, { row: key, title, severity, chance });
  }
  const harmless = final.filter(({ severity }) => severity === 'none').length / final.length;
  return {
    success: succeeds(input) ? 1 : 0,
    lines: [...lines.values()],
    rolls,
    backlash: rolls > 0 ? 1 - harmless ** rolls : 0,
    death: 0,
    costs: [{ track: 'tally', min: cost, max: cost }],
    notes: skillNotes(around),
  };
}
