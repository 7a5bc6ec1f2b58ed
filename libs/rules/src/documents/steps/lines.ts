// The steps that put words in the log. The odds skip them.
import { LIMITS, type DocumentPath, type Formula, type Values } from '@spellstream/protocol';
import { dequal } from 'dequal';
import type { Working } from '../../state.js';
import { asKnown } from '../as-known.js';
import type { Facts } from '../formula/expression.js';
import type { Running } from '../program.js';
import type { Scope, Words } from '../scope.js';
import { compileFigures, explaining, type StepCompiler } from './context.js';

/** A row's figures stand beside these in its event. */
const EVENT_FIELDS =
  'type caster row title severity text table shownRow seen seats except asKnown working secretWorking secret clock'.split(
    ' ',
  );

type Said = { readonly text: string; readonly figures?: Values };

/** `known` is what players are told. */
type Saying = { readonly truth: Said; readonly known: Said };

function compileSaying(
  words: Words,
  written: Readonly<Record<string, Formula>> | undefined,
  path: DocumentPath,
  scope: Scope,
): (run: Running) => Saying {
  const figures = compileFigures(written, path, scope);
  const said = (facts: Facts): Said => ({ text: words(facts), figures: figures(facts) });
  const nothing = {
    text: '',
    figures: Object.fromEntries(Object.keys(written ?? {}).map((key) => [key, 0])),
  };
  return (run) => {
    const truth = said(run);
    return { truth, known: asKnown(run, said, nothing) ?? truth };
  };
}

function note(
  { action: { turn, who } }: Running,
  name: string,
  { truth, known }: Saying,
  working?: Working,
): void {
  if (truth.text === '') return;
  const audience =
    known.text === '' ? { seen: 'secret' as const } : dequal(known, truth) ? {} : { asKnown: known };
  turn.note(who, name, truth.text, { figures: truth.figures, ...working, ...audience });
}

export const say: StepCompiler<'say'> = (step, path, scope) => {
  if (step.say === '') scope.problem([...path, 'say'], 'Write what the log should say.');
  const saying = compileSaying(scope.words(step.say, [...path, 'say']), step.figures, path, scope);
  const explain = explaining(step, path, scope);
  return (run) => {
    if (!run.action.isTrial) note(run, step.name ?? 'said', saying(run), explain(run));
  };
};

export const detail: StepCompiler<'detail'> = (step, path, scope) => {
  const saying = compileSaying(scope.words(step.detail, [...path, 'detail']), step.figures, path, scope);
  for (const key of Object.keys(step.figures ?? {}))
    if (EVENT_FIELDS.includes(key))
      scope.problem([...path, 'figures', key], `“${key}” is already part of a row. Pick another name.`);
  return (run) => {
    const { line, action } = run;
    if (action.isTrial) return;
    const { truth, known } = saying(run);
    if (truth.text === '' && known.text === '' && !truth.figures) return;
    if (!line || (action.turn.inSecret && line.seen === 'open')) return note(run, 'said', { truth, known });
    const isRow = line.type === 'BacklashRolled';
    const added = (soFar: unknown, { text, figures }: Said) => ({
      ...(isRow && figures),
      text: [soFar, text]
        .filter(Boolean)
        .join(isRow ? ' ' : '; ')
        .slice(0, 2 * LIMITS.noteLength),
    });
    if (line.asKnown || !dequal(known, truth))
      line.asKnown = { ...line.asKnown, ...added(line.asKnown?.text ?? line.text, known) };
    Object.assign(line, added(line.text, truth));
    line.text ||= undefined;
  };
};
