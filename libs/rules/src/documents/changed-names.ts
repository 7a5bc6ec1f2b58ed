// A name as the GM's conditions and a document's effects leave it.
import { wordsOfKey, type Field } from '@spellstream/protocol';
import { changeTo, withinField } from '../conditions.js';
import { declared } from '../declared.js';
import { combineAll, map } from '../odds/undecided.js';
import type { Declarations } from './declarations.js';
import type { Facts, Name } from './formula/expression.js';
import { numberOf, whole } from './formula/values.js';
import type { Running } from './program.js';
import type { Resolve } from './resolved.js';

/** `field` keeps it within its limits, if it has one. */
export function withConditions(key: string, name: Name, field: Field | undefined): Name {
  const read: Name['read'] = (facts) => {
    const value = name.read(facts);
    const by = changeTo(key, facts.effects);
    if (by === 0 || value === undefined) return value;
    return map(value as number, (number) => withinField(field, number + by));
  };
  const labelled = { ...name, read, label: name.label ?? wordsOfKey(key) };
  return { ...name, read, ifChanged: (facts) => (changeTo(key, facts.effects) ? labelled : undefined) };
}

export function withEffects(key: string, name: Name, declarations: Declarations, resolve: Resolve): Name {
  const { document } = declarations;
  const changes = Object.entries(document.effects ?? {}).flatMap(([effect, { changes }]) => {
    const formula = declared(changes, key);
    if (formula === undefined) return [];
    const resolved = resolve(formula, ['effects', effect, 'changes', key], 'effect', {
      type: 'number',
    });
    return { ...resolved, kind: declarations.effectKind(effect) };
  });
  if (changes.length === 0) return name;
  const largest = Math.max(...changes.map(({ size }) => size));
  return {
    ...name,
    label: name.label ?? wordsOfKey(key),
    uses: [...new Set([...name.uses, 'effects', ...changes.flatMap(({ uses }) => uses)])],
    size: changes.reduce((sum, { size }) => sum + size, name.size ?? 0),
    read(facts) {
      if (facts.effects.length === 0) return name.read(facts) ?? 0;
      const added = changes.flatMap(({ kind, expression }) =>
        facts.effects
          .filter((effect) => effect.kind === kind)
          .map(({ amount = 1 }) => numberOf(expression, withAmount(facts, amount))),
      );
      (facts as Partial<Running>).spend?.(facts.effects.length * changes.length + added.length * largest);
      return combineAll([(name.read(facts) ?? 0) as number, ...added], (all) =>
        whole(all.reduce((a, b) => a + b)),
      );
    },
  };
}

const withAmount = (facts: Facts, value: number): Facts =>
  Object.assign(Object.create(facts) as Facts, { locals: new Map([['amount', { value }]]) });
