// What a caster does by choice: a cast, or an ability.
import {
  Refusal,
  labelOfKey,
  type DocumentAbility,
  type DocumentPath,
  type Fields,
  type Remark,
  type Values,
} from '@spellstream/protocol';
import { declared } from '../declared.js';
import type { AbilityDefinition, Cast, Ruleset, Use } from '../ruleset.js';
import { bookInUse, findSpell } from '../spellbook.js';
import type { Caster } from '../state.js';
import { act, foresee, type Deed } from './act.js';
import { OFFERS, type Compiler } from './compiler.js';
import { compileFields, defaultOf, inWorking, switchedOn, typeOfField } from './fields.js';
import { BLANKS, type Facts, type Value } from './formula/expression.js';
import { factsIn } from './run.js';
import type { Scope } from './scope.js';

/** Gives those that hold. */
function compileRemarks(
  remarks: readonly Remark[] = [],
  path: DocumentPath,
  scope: Scope,
): (facts: Facts) => string[] {
  const compiled = remarks.map((remark, i) => ({
    test: scope.formula(remark.if ?? true, [...path, i, 'if'], 'flag').expression,
    words: scope.words(remark.text, [...path, i, 'text']),
  }));
  return (facts) => compiled.filter(({ test }) => test.run(facts)).map(({ words }) => words(facts));
}

/** Gives the input as players take it to be, if the GM has given a field that is theirs alone. */
function withoutGmOnly(fields: Fields): (input: Values) => Values | undefined {
  const gmOnly = Object.entries(fields).flatMap(([key, field]) =>
    field.gmOnly ? [[key, defaultOf(field)] as const] : [],
  );
  return (input) =>
    gmOnly.some(([key, usual]) => input[key] !== usual)
      ? { ...input, ...Object.fromEntries(gmOnly) }
      : undefined;
}

function checkPickers(fields: Fields, path: DocumentPath, { names, declarations }: Compiler): void {
  for (const [key, field] of Object.entries(fields)) {
    if (field.kind !== 'integer' || !field.picker) continue;
    const { upTo = {}, tracks } = field.picker as {
      upTo?: { track?: string; spellTrack?: string };
      tracks?: Values;
    };
    const isTrack = (track: unknown): boolean =>
      declared(declarations.document.tracks, String(track)) !== undefined;
    const isSound =
      field.picker.style === 'slots'
        ? tracks && Object.values(tracks).every(isTrack)
        : (upTo.track === undefined || isTrack(upTo.track)) &&
          (upTo.spellTrack === undefined || names.stores.has(`spell.${upTo.spellTrack}`));
    if (!isSound)
      declarations.problems.add([...path, key, 'picker'], 'A picker must name tracks that this ruleset has.');
  }
}

export function compileCast(compiler: Compiler): Pick<Ruleset, 'check' | 'cast' | 'advise'> {
  const { program, declarations } = compiler;
  const { document, input: fields } = declarations;
  compiler.block('cast', document.cast, ['cast'], compiler.scope(OFFERS.cast, { within: 'cast' }));
  const advice = compileRemarks(document.advice, ['advice'], compiler.scope(OFFERS.spell));
  checkPickers(fields, ['spell'], compiler);
  const asPlayersKnow = withoutGmOnly(fields);
  const deedOf = (cast: Cast): Deed => {
    const { spell, input } = cast;
    const known = asPlayersKnow(input);
    return {
      block: 'cast',
      spell,
      input,
      asKnown: known && { input: known },
      record: (outcome) => cast.record(outcome),
    };
  };
  return {
    check(turn, caster, cast) {
      const lost =
        caster.spellStates?.length &&
        !document.spellbook?.castWhenLost &&
        turn.spell(caster, cast.spell).lost;
      if (lost) throw new Refusal('against-rules', `${cast.spell} is lost until ${lost.text}.`);
      if (compiler.mayRefuse) foresee(turn, program, caster, deedOf(cast));
    },
    cast: (turn, caster, cast) => act(turn, program, caster, deedOf(cast)),
    advise: (turn, caster, { input, spell }) =>
      advice(factsIn(turn, caster, { input, spell: turn.spell(caster, spell) })),
  };
}

export const compileAbilities = (compiler: Compiler): Record<string, AbilityDefinition> =>
  Object.fromEntries(
    Object.entries(compiler.declarations.document.abilities ?? {}).map(([key, ability]) => [
      key,
      compileAbility(compiler, key, ability),
    ]),
  );

function compileAbility(compiler: Compiler, key: string, ability: DocumentAbility): AbilityDefinition {
  const { program, declarations } = compiler;
  const { label = labelOfKey(key), text, onSpell } = ability;
  const [path, block] = [['abilities', key], `ability:${key}`];
  const fields = compileFields(ability.input, [...path, 'input'], declarations.problems);
  const scope = compiler.scope(onSpell ? OFFERS.cast : [...OFFERS.steps, 'outcome'], { within: 'ability' });
  if (onSpell && 'spell' in fields)
    scope.problem(
      [...path, 'input', 'spell'],
      'An ability that is used on a spell already asks for “spell”.',
    );
  for (const [name, field] of Object.entries(fields))
    scope.define(name, typeOfField(field), path, inWorking(name, field.label));
  compiler.block(block, ability.do, [...path, 'do'], scope);
  checkPickers(fields, [...path, 'input'], compiler);
  const reasons = compileRemarks(
    ability.unavailable,
    [...path, 'unavailable'],
    compiler.scope(OFFERS.caster),
  );

  const asPlayersKnow = withoutGmOnly(fields);
  const deedOf = (caster: Caster, use: Use): Deed => {
    const spell = onSpell ? (use.input.spell as string) : undefined;
    const localsOf = (input: Values) =>
      Object.entries(fields).flatMap(([name, field]) => {
        const usual = (defaultOf(field) ?? BLANKS[typeOfField(field).type]) as Value;
        const local = { value: input[name] as Value, ...(field.gmOnly && { asKnown: { value: usual } }) };
        return input[name] === undefined ? [] : [[name, local] as const];
      });
    const known = asPlayersKnow(use.input);
    return {
      ...{ block, spell, record: (outcome) => use.record(outcome) },
      input: spell === undefined ? {} : findSpell(bookInUse(caster), spell)?.input,
      locals: localsOf(use.input),
      asKnown: known && { locals: localsOf(known) },
    };
  };
  return {
    ...{ label, text, ...switchedOn({ gmOnly: ability.gmOnly, isMagic: ability.magic }) },
    input: onSpell ? { spell: { kind: 'text', label: 'Spell', names: 'spell' }, ...fields } : fields,
    unavailable: (turn, caster) => reasons(factsIn(turn, caster))[0],
    check: (turn, caster, use) =>
      void (compiler.mayRefuse && foresee(turn, program, caster, deedOf(caster, use))),
    run: (turn, caster, use) => act(turn, program, caster, deedOf(caster, use)),
  };
}
