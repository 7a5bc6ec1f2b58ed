import { Refusal, sameName, type MoveEveryone, type RenamePlace } from '@spellstream/protocol';
import { witnesses } from '../effects.js';
import { byId } from '../ids.js';
import type { Caster } from '../state.js';
import type { Turn } from '../turn.js';

/** By id, because the order in which casters were added can date a hidden one. */
const castersAt = (turn: Turn, place: string): Caster[] =>
  [...turn.state.casters.values()].filter((caster) => sameName(caster.place, place)).sort(byId);

function moveAll(turn: Turn, casters: readonly Caster[], place: string): void {
  for (const { id } of casters) turn.emit({ type: 'CasterMoved', caster: id, place });
}

export function moveEveryone(turn: Turn, { from, to }: MoveEveryone): void {
  const casters = castersAt(turn, from);
  if (casters.length === 0) throw new Refusal('not-found', `Nobody is at "${from}".`);
  moveAll(turn, casters, to);
}

export function renamePlace(turn: Turn, { from, to }: RenamePlace): void {
  const casters = castersAt(turn, from);
  const effects = [...turn.state.effects.values()].filter(
    ({ place }) => place !== undefined && sameName(place, from),
  );
  if (casters.length + effects.length === 0)
    throw new Refusal('not-found', `Nobody and nothing is at "${from}".`);
  const known = casters.some(({ hidden }) => !hidden);
  turn.emit(
    { type: 'PlaceRenamed', from, to },
    known ? {} : witnesses(effects.flatMap(({ sightings }) => sightings)),
  );
  moveAll(turn, casters, to);
}
