// The steps that name things and choose what comes next.
import { fieldRefusal, type DocumentPath } from '@spellstream/protocol';
import { map } from '../../odds/undecided.js';
import { RuleRefusal } from '../act.js';
import { asKnown } from '../as-known.js';
import { Explanation } from '../formula/explain.js';
import { BLANKS, type Facts, type Local } from '../formula/expression.js';
import { inWorking } from '../fields.js';
import type { Running } from '../program.js';
import type { Compiled, Scope } from '../scope.js';
import { kept, reasonsOf, type StepCompiler } from './context.js';

const NO_WORKING = { working: undefined, isTerm: false };

/** Gives the steps that follow a name for a formula's value. */
function naming(
  key: string,
  formula: Compiled,
  path: DocumentPath,
  scope: Scope,
  label?: string,
): (run: Running) => void {
  const { expression, dice } = formula;
  // Dice that only say how many others to roll are not the roll's own.
  const own = dice.filter(
    (one) => !dice.some(({ count, sides, explodesFrom }) => [count, sides, explodesFrom].includes(one)),
  );
  scope.define(key, { ...expression, hasDice: own.length === 1 }, path, label);
  const hasWorking = ['number', 'flag'].includes(expression.type) && expression.kind !== 'literal';
  const explained = (
    value: Local['value'],
    thrown: Local['thrown'],
    facts: Facts,
    asKnown?: Local,
  ): Local => {
    const { working, isTerm } = hasWorking ? Explanation.ofNamed(expression, facts) : NO_WORKING;
    return { value, thrown, working, isTerm, asKnown };
  };
  const blank: Local = { value: BLANKS[expression.type] };
  return (run) => {
    const { action } = run;
    const value = kept(formula.run(run), run);
    const thrown = own.length === 1 ? run.thrown.get(own[0]!) : undefined;
    if (action.isTrial) return void run.locals.set(key, { value, thrown });
    const known = asKnown(run, (facts) => explained(expression.run(facts), thrown, facts), blank);
    const local = explained(value, thrown, run, known);
    if (hasWorking && dice.length > 0 && run.line === action.headline && !action.turn.inSecret)
      action.rolls.push(local.working!);
    run.locals.set(key, local);
  };
}

export const roll: StepCompiler<'roll'> = (step, path, scope, compilation) => {
  const { as: key, dieName: name = key, label, secret, display } = step;
  const formula = scope.formula(step.roll, [...path, 'roll'], 'number', { name, label, secret, display });
  if (formula.dice.length === 0 && formula.size > 0)
    scope.problem([...path, 'roll'], 'A roll needs dice, such as d20 or 3d6.');
  if (secret) compilation.hasSecrets = true;
  return naming(key, formula, [...path, 'as'], scope, inWorking(key));
};

export const name: StepCompiler<'let'> = (step, path, scope) => {
  const namings = Object.entries(step.let).map(([key, written]) =>
    naming(
      key,
      scope.formula(written, [...path, 'let', key], undefined, { name: key }),
      [...path, 'let', key],
      scope,
    ),
  );
  return (run) => {
    for (const one of namings) one(run);
  };
};

export const branch: StepCompiler<'if'> = (step, path, scope, compilation) => {
  const test = scope.formula(step.if, [...path, 'if'], 'flag');
  const hasDice = test.uses.some((use) => use === 'dice' || use.startsWith('local.'));
  const [before, wanted] = [scope.hasRolled, compilation.reasonsWanted];
  const ifSo = compilation.steps(step.then, [...path, 'then'], scope);
  const rolledIfSo = scope.hasRolled && !step.then.some((last) => 'stop' in last);
  scope.hasRolled = before;
  const ifNot = step.else && compilation.steps(step.else, [...path, 'else'], scope);
  scope.hasRolled ||= rolledIfSo;
  const isTold = compilation.reasonsWanted > wanted;
  return (run) => {
    const holds = test.run(run);
    const chosen = run.decide(test.expression.type === 'flag' ? holds : map(holds, Boolean)) ? ifSo : ifNot;
    if (!chosen || !isTold || run.action.isTrial) return chosen?.(run);
    run.reasons.push({ sentences: Explanation.of(test.expression, run), hasDice });
    const end = chosen(run);
    run.reasons.pop();
    return end;
  };
};

export const refuse: StepCompiler<'refuse'> = (step, path, scope, compilation) => {
  const { within, secret } = scope.place;
  if (!within || within === 'row' || secret)
    scope.problem(path, 'Only the open steps of a cast, an ability or an answer can refuse.');
  else if (scope.hasRolled)
    scope.problem(
      path,
      'A refusal must come before any dice are rolled, or a player could roll until they liked the result.',
    );
  if (step.refuse === '') scope.problem([...path, 'refuse'], 'Say why it is refused.');
  compilation.mayRefuse = true;
  const words = scope.words(step.refuse, [...path, 'refuse']);
  return (run) => {
    if (step.field === undefined) throw new RuleRefusal('against-rules', words(run));
    const { code, message, ...details } = fieldRefusal(
      `${within === 'answer' ? 'Rule' : 'input'}.${step.field}`,
      words(run).replace(/\.$/, ''),
    ).error;
    throw new RuleRefusal(code, message, details);
  };
};

export const outcome: StepCompiler<'outcome'> = (step, path, scope) => {
  if (!scope.place.within) scope.problem(path, 'Only a cast or an ability has an outcome.');
  const words = step.because === undefined ? undefined : scope.words(step.because, [...path, 'because']);
  return (run) => {
    const { action } = run;
    // A forced roll has no cast, and a later answer leaves its cast as it was.
    if (!action.headline) return;
    action.headline.outcome = step.outcome;
    if (!action.isTrial)
      action.verdict = { sentences: words ? [words(run)] : reasonsOf(run), isWhole: words !== undefined };
  };
};

export const secretly: StepCompiler<'secretly'> = (step, path, scope, compilation) => {
  compilation.hasSecrets = true;
  const inner = scope.inner({ secret: true });
  const block = compilation.steps(step.secretly, [...path, 'secretly'], inner);
  scope.hasRolled = inner.hasRolled;
  return (run) => {
    const { locals } = run;
    let end: 'stop' | void = undefined;
    run.locals = new Map(locals);
    run.action.turn.secretly(true, () => (end = block(run)));
    run.locals = locals;
    return end;
  };
};

export const procedure: StepCompiler<'do'> = (step, path, scope, compilation) =>
  compilation.procedure(step.do, [...path, 'do'], scope);

export const stop: StepCompiler<'stop'> = () => () => 'stop';
