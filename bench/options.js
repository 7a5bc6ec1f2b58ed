import { parseArgs } from 'node:util';

const FULL = {
  rounds: 3,
  warmUpMs: 8000,
  oneTableMs: 3000,
  manyTablesMs: 4000,
  floodMs: 3000,
  hundred: 100,
  thousand: 1000,
  sizes: [1000, 10_000, 100_000],
  changedCasts: 20_000,
  casts: 200,
  joins: 40,
  minuteMs: 60_000,
};

const QUICK = {
  rounds: 1,
  warmUpMs: 200,
  oneTableMs: 300,
  manyTablesMs: 400,
  floodMs: 300,
  hundred: 10,
  thousand: 20,
  sizes: [150, 300, 1000],
  changedCasts: 300,
  casts: 40,
  joins: 8,
  minuteMs: 200,
};

const FLAGS = {
  rounds: { type: 'string' },
  minutes: { type: 'string', default: '10' },
  quick: { type: 'boolean' },
  shorter: { type: 'boolean' },
  without: { type: 'string', multiple: true, default: [] },
  bin: { type: 'string' },
  eventstore: { type: 'string' },
  'node-flag': { type: 'string', multiple: true, default: [] },
};

function checkNames(kind, given, known) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no ${kind} "${unknown}". Choose from: ${known.join(', ')}.`);
}

export function readOptions({ scenarios, peers }) {
  try {
    const { values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
    checkNames('scenario', positionals, scenarios);
    checkNames('peer', values.without, peers);
    if (!/^[1-9]\d?$/.test(values.rounds ?? '1')) throw new Error('--rounds must be from 1 to 99.');
    if (!/^[1-9]\d{1,2}$/.test(values.minutes)) throw new Error('--minutes must be from 10 to 999.');
    const takesShorter =
      positionals.length > 0 && positionals.every((name) => ['past', 'flood'].includes(name));
    if (values.shorter && !takesShorter) throw new Error('--shorter goes only with past and flood.');
    const plan = values.quick ? QUICK : FULL;
    const sizes = values.shorter ? plan.sizes.slice(0, -1) : plan.sizes;
    return {
      chosen: positionals,
      quick: values.quick,
      plan: { ...plan, sizes, soakMinutes: Number(values.minutes) },
      rounds: values.rounds && Number(values.rounds),
      without: values.without,
      bin: values.bin,
      eventStoreUrl: values.eventstore,
      nodeFlags: values['node-flag'],
    };
  } catch (error) {
    console.error(`${error.message}\nbench/README.md lists the options.`);
    process.exit(2);
  }
}
