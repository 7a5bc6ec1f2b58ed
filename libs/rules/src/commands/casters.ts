import {
  DEFAULT_PLACE,
  LIMITS,
  RESERVED_KEYS,
  Refusal,
  type AddCaster,
  type SetTrack,
  type UpdateCaster,
  type Values,
} from '@spellstream/protocol';
import { withChanges } from '../evolve.js';
import { checkFields } from '../fields/check-fields.js';
import { declared } from '../rulebook.js';
import type { Caster } from '../state.js';
import type { Turn } from '../turn.js';

export function activeCaster(turn: Turn, id: string): Caster {
  const caster = turn.caster(id);
  if (caster.status === 'active') return caster;
  throw new Refusal(
    'against-rules',
    `${caster.name} is ${caster.status}. Only an active caster can do that.`,
  );
}

export function addCaster(turn: Turn, command: AddCaster): void {
  const { caster, name, place = DEFAULT_PLACE, hidden = false } = command;
  const ruleset = turn.rulebook.ruleset(command.ruleset);
  const sheet = checkFields(ruleset.sheet, command.sheet, 'sheet');
  if (RESERVED_KEYS.includes(caster))
    throw new Refusal('malformed', `caster cannot be "${caster}". Pick another id.`);
  if (turn.state.casters.has(caster)) {
    throw new Refusal('against-rules', `There is already a caster "${caster}". Pick another id.`);
  }
  if (turn.state.casters.size >= LIMITS.casters) {
    throw new Refusal('against-rules', `A campaign holds at most ${LIMITS.casters} casters.`);
  }
  const stored = Object.entries(ruleset.tracks).filter(([, track]) => !track.derived);
  const tracks = {
    ...Object.fromEntries(stored.map(([track]) => [track, 0])),
    ...ruleset.startingTracks?.(sheet),
  };
  turn.emit(
    { type: 'CasterAdded', caster, name, ruleset: ruleset.id, place, sheet, tracks, hidden },
    { seen: hidden ? 'gm' : 'open' },
  );
}

export function updateCaster(turn: Turn, command: UpdateCaster): void {
  const { caster: id, name, sheet, place, hidden, status } = command;
  const before = turn.caster(id);
  if ([name, sheet, place, hidden, status].every((value) => value === undefined)) {
    throw new Refusal('malformed', 'Give at least one of name, sheet, place, hidden and status.');
  }
  // Hiding comes first and unhiding last, so that players see none of the other changes.
  if (hidden === true) turn.emit({ type: 'CasterUpdated', caster: id, hidden }, { seen: 'gm' });
  if (name !== undefined) turn.emit({ type: 'CasterUpdated', caster: id, name });
  if (sheet !== undefined) changeSheet(turn, before, sheet);
  if (place !== undefined) turn.emit({ type: 'CasterMoved', caster: id, place });
  if (status !== undefined) turn.emit({ type: 'StatusChanged', caster: id, status });
  if (hidden === false) {
    turn.emit({ type: 'CasterUpdated', caster: id, hidden }, { seen: 'gm' });
    if (before.hidden) turn.emit({ type: 'CasterAppeared', caster: id });
  }
}

function changeSheet(turn: Turn, before: Caster, changes: Values): void {
  const ruleset = turn.rulebook.ruleset(before.ruleset);
  const unknown = Object.keys(changes).filter((field) => !declared(ruleset.sheet, field));
  // Unknown fields are put back even when null, so that the check names them.
  const merged = {
    ...withChanges(before.sheet, changes),
    ...Object.fromEntries(unknown.map((field) => [field, null])),
  };
  const checked = checkFields(ruleset.sheet, merged, 'sheet');
  const sheet = Object.fromEntries(Object.keys(changes).map((field) => [field, checked[field] ?? null]));
  turn.emit({ type: 'CasterUpdated', caster: before.id, sheet }, { seen: 'gm' });
  ruleset.overruled?.(turn, turn.caster(before.id), before);
}

export function setTrack(turn: Turn, { caster: id, track, value }: SetTrack): void {
  const before = turn.caster(id);
  const ruleset = turn.rulebook.ruleset(before.ruleset);
  if (!Object.hasOwn(before.tracks, track)) {
    const settable = Object.keys(before.tracks).join(', ');
    throw declared(ruleset.tracks, track)
      ? new Refusal(
          'against-rules',
          `track "${track}" is worked out from the rest. These can be set: ${settable}.`,
        )
      : new Refusal('malformed', `track must be one of: ${settable}.`);
  }
  // While the caster is wrong about this track, its true value is the GM's alone.
  turn.emit(
    { type: 'TrackSet', caster: id, track, value },
    { seen: before.belief?.track === track ? 'secret' : 'open' },
  );
  ruleset.overruled?.(turn, turn.caster(id), before);
}
