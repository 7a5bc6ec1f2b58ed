// A document's tables and mishaps, as the one table routine takes them.
import {
  HIDDEN_ROW,
  describeRange,
  formatDie,
  isBackwards,
  labelOfKey,
  parseDie,
  rangeProblems,
  severityOf,
  type DocumentPath,
  type DocumentRow,
  type DocumentTable,
  type Field,
  type Fields,
  type Values,
} from '@spellstream/protocol';
import { dequal } from 'dequal';
import type { RowDefinition, Step, TableDefinition } from '../ruleset.js';
import type { Caster } from '../state.js';
import { underOwnRules } from '../tables/steps.js';
import { act, actionOf } from './act.js';
import { OFFERS, type Compiler } from './compiler.js';
import { isRequired, someValue } from './fields.js';
import { Explanation } from './formula/explain.js';
import { Run, factsIn, factsOf } from './run.js';
import { settle } from './steps/amounts.js';

type Rows = Map<string, RowDefinition>;

export function compileTables(compiler: Compiler): {
  rows: Record<string, RowDefinition>;
  tables: () => Record<string, TableDefinition>;
} {
  const { document, problems } = compiler.declarations;
  const { tables = {}, mishaps = {} } = document;
  const rows: Rows = new Map();
  const written = new Map<string, DocumentRow>(Object.entries(mishaps));
  for (const [key, row] of written)
    rows.set(key, compileRow(compiler, key, row, ['mishaps', key], `mishap:${key}`));
  for (const [table, placed] of compiler.tableRows) {
    for (const { key, row, range } of placed) {
      const path = ['tables', table, 'rows', range];
      if (written.has(key) && !dequal(written.get(key), row))
        problems.add([...path, 'key'], `Another row already has the key “${key}”.`);
      else if (key === HIDDEN_ROW.key && !dequal(row, HIDDEN_ROW))
        problems.add([...path, 'key'], `“${key}” stands for a secret row. Pick another key.`);
      // A row that two tables share is compiled for each, so that each is known to lead where the row does.
      else rows.set(key, compileRow(compiler, key, row, path, `table:${table}`));
      written.set(key, row);
    }
  }
  const parts = Object.entries(tables).map(
    ([key, table]) => [key, compileTable(compiler, key, table, rows)] as const,
  );
  checkForLoops(compiler);
  return {
    rows: Object.fromEntries(rows),
    tables: () => Object.fromEntries(parts.map(([key, finish]) => [key, finish()])),
  };
}

function compileRow(
  compiler: Compiler,
  key: string,
  row: DocumentRow,
  path: DocumentPath,
  owner: string,
): RowDefinition {
  const { title, text, secret, leadsTo } = row;
  const { program, declarations } = compiler;
  const scope = compiler.scope(OFFERS.cast, { owner, within: 'row', secret });
  scope.hasRolled = true;
  if (owner.startsWith('table:')) scope.define('total', { type: 'number' }, path);
  compiler.hasSecrets ||= secret ?? false;
  const hasSteps = compiler.block(`row:${key}`, row.do, [...path, 'do'], scope);
  if (scope.uses.has('local.total')) compiler.references.add(owner, 'total', false);
  if (leadsTo !== undefined) {
    if (leadsTo.includes('{'))
      scope.problem([...path, 'leadsTo'], 'Name one table here. A “table” step can choose among several.');
    else if (
      scope.key(leadsTo, [...path, 'leadsTo'], Object.keys(declarations.document.tables ?? {}), 'a table')
    ) {
      scope.refersTo(`table:${leadsTo}`);
      compiler.costs.leadsTo(compiler.rowsOf(leadsTo));
    }
  }
  const step: Step = ({ turn, targets, input, trail, total, event, row: { written } }) => {
    for (const target of targets) {
      act(turn, program, target, {
        block: `row:${key}`,
        input,
        trail,
        line: event,
        locals: [['total', { value: total ?? 0 }]],
      });
      // What the GM wrote on the row comes next.
      const action = written && actionOf(turn, target);
      if (action) settle(new Run(action, {}));
    }
  };
  return {
    title,
    severity: severityOf(row),
    text,
    ...(leadsTo !== undefined && { leadsTo }),
    ...(hasSteps && { steps: [underOwnRules(step)] }),
  };
}

/** The last of it waits until every step that rolls on the table is known. */
function compileTable(
  compiler: Compiler,
  key: string,
  table: DocumentTable,
  rows: Rows,
): () => TableDefinition {
  const { declarations, references } = compiler;
  const { name = labelOfKey(key), dieName = key } = table;
  const [path, owner] = [['tables', key], `table:${key}`];
  const placed = compiler.tableRows.get(key)!;
  const parsed = parseDie(table.die);
  const die = parsed.ok
    ? parsed.die
    : (declarations.problems.add([...path, 'die'], parsed.message) ?? {
        dice: [1],
        modifier: 0,
        digits: false,
      });
  for (const { range } of placed.filter(isBackwards))
    declarations.problems.add([...path, 'rows', range], 'This range runs backwards.');
  for (const problem of parsed.ok ? rangeProblems(die, placed).slice(0, 5) : [])
    declarations.problems.add(
      [...path, 'rows'],
      `${problem.kind === 'gap' ? 'No row holds' : 'Several rows hold'} ${describeRange(problem)}.`,
    );
  const purpose = compiler.dice.add({
    name: dieName,
    label: dieName === key ? name : undefined,
    sides: Math.max(...die.dice),
    secret: false,
    timed: false,
  });
  const terms = compileTerms(compiler, key, table);
  const exception = compileExceptions(compiler, key, table, formatDie(die), rows);

  return () => {
    const read = compiler.readOfTables.get(key);
    return {
      ...{ name, die: purpose(), notation: formatDie(die), input: inputOf(compiler, key), terms, exception },
      rows: placed.map(({ min, max, key, row }) => ({ min, max, key, ...(row.secret && { secret: true }) })),
      readsTotal:
        read?.has('local.total') || references.reachedFrom([owner], (to) => to === 'total').size > 0,
      readsRow: read?.has('local.row') ?? false,
    };
  };
}

function compileTerms(compiler: Compiler, key: string, { plus }: DocumentTable): TableDefinition['terms'] {
  if (plus === undefined) return undefined;
  const scope = compiler.scope(['caster', 'spell', 'book'], { owner: `table:${key}` });
  const { expression } = scope.formula(plus, ['tables', key, 'plus'], 'number');
  return (input, turn, roller) => {
    const action = actionOf(turn, roller);
    const facts = action ? new Run(action, { input }) : factsIn(turn, turn.caster(roller.id), { input });
    return action?.isTrial
      ? [['', Number(facts.decide(expression.run(facts)))]]
      : new Explanation(facts).terms(expression);
  };
}

function compileExceptions(
  compiler: Compiler,
  key: string,
  { exceptions = [] }: DocumentTable,
  die: string,
  rows: Rows,
): TableDefinition['exception'] {
  if (exceptions.length === 0) return undefined;
  const scope = compiler.scope([], { owner: `table:${key}` });
  for (const name of ['natural', 'total']) scope.define(name, { type: 'number' }, []);
  const own = compiler.tableRows.get(key)!;
  const { mishaps = {} } = compiler.declarations.document;
  const tests = exceptions.map(({ if: test, row, because }, i) => {
    const path = ['tables', key, 'exceptions', i];
    const isOwn = own.some((one) => one.key === row && !one.row.secret);
    if (Object.hasOwn(mishaps, row)) scope.refersTo(`mishap:${row}`);
    else if (!isOwn)
      scope.problem(
        [...path, 'row'],
        `“${row}” is not the key of an open row of this table, or of a mishap.`,
      );
    return {
      expression: scope.formula(test, [...path, 'if'], 'flag').expression,
      row,
      working: because,
      isOwn,
    };
  });
  return (house, { natural, total }, { notation, builtins }) => {
    // A GM who has changed the die, or taken out a row that these give, gets the table as they wrote it.
    if (notation !== die || tests.some(({ row, isOwn }) => isOwn && !builtins.has(row))) return undefined;
    const locals = new Map([
      ['natural', { value: natural }],
      ['total', { value: total }],
    ]);
    const facts = factsOf(undefined as unknown as Caster, [], house, { locals });
    return tests.find(({ expression, row }) => rows.has(row) && expression.run(facts));
  };
}

/** The spell's fields that a roll reads, which the GM is asked for on forcing one. */
function inputOf({ references, declarations }: Compiler, key: string): Fields {
  const read = references.reachedFrom([`table:${key}`]);
  const sample: Values = declarations.document.sample?.spells?.[0]?.input ?? {};
  const entries = Object.entries(declarations.input).filter(([name]) => read.has(`spell.${name}`));
  return Object.fromEntries(
    entries.map(([name, field]) => {
      if (!isRequired(field)) return [name, field];
      const otherwise =
        field.kind === 'integer' || field.kind === 'choice'
          ? { default: sample[name] ?? someValue(field) }
          : { optional: true };
      return [name, { ...field, label: `${field.label} of the spell behind it`, ...otherwise } as Field];
    }),
  );
}

function checkForLoops({ references, declarations: { document, problems } }: Compiler): void {
  for (const [section, kind] of [
    ['tables', 'table'],
    ['mishaps', 'mishap'],
  ] as const) {
    for (const key of Object.keys(document[section] ?? {})) {
      if (
        references.reachedFrom([`${kind}:${key}`], (to) => /^(table|mishap):/.test(to)).has(`${kind}:${key}`)
      )
        problems.add(
          [section, key],
          `Its steps lead back to this ${kind}, and might never end. To roll again, use a second table.`,
        );
    }
  }
}
