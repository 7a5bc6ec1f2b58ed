// The work that every system is given.
import { randomUUID } from 'node:crypto';

export const HOST = '127.0.0.1';

/** Seats 0 to 5 are players, and each owns the caster of that number. */
export const CASTERS = ['ash', 'briar', 'cinder', 'dusk', 'ember', 'frost'];
export const GM = CASTERS.length;
export const SEATS = CASTERS.length + 2;

export const RULESET = 'spell-failure';
export const SHEET = { magic: 3, skill: 2 };

/** It always tires its caster, and with no risk it never harms or blocks one. */
export const castBy = (player) => ({
  id: randomUUID(),
  type: 'CastSpell',
  caster: CASTERS[player],
  spell: 'Kindle',
  input: { difficulty: 12, fatiguing: true },
});

const RECENT_LINES = 10;

/** What the floor and the peers keep for a table: about 2 kB once the log is full. */
export const newTableState = () => ({
  casters: CASTERS.map((name) => ({
    name,
    ...SHEET,
    fatigue: 0,
    notes: 'Casts Kindle whenever it is their turn, and never seems to think of resting. '.repeat(2),
  })),
  log: [],
});

/** Changes `state` in place, be it a plain object, a draft or a schema. */
export function applyCast(state, { id, caster, spell }) {
  state.casters[CASTERS.indexOf(caster)].fatigue += 1;
  if (state.log.push(`${id}: ${caster} casts ${spell}`) > RECENT_LINES) state.log.shift();
}
