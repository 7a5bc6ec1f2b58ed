import { figure, plural } from '@spellstream/protocol';
import { sum, type Effect } from '../../kit.js';
import type { Input, Mage } from './declaration.js';

const TIME_BONUS = { normal: 0, extra: 1, lots: 2 } as const;
const CRIT_POWER = 2;
const TOO_FEEBLE = -5;
/** Persisting only spares retries that had a fair chance. */
const BEST_RETRY = 19;

type Result = NonNullable<Input['result']>;

export interface Attempt {
  readonly input: Input;
  readonly skill: number;
  /** Effective Magic. */
  readonly magic: number;
  readonly critMargin: number;
}

export interface Verdict {
  readonly result: Result;
  /** How long a caster who persisted took. */
  readonly rounds?: number;
  readonly working: string;
}

export const effectiveMagic = (mage: Mage, effects: readonly Effect[]): number =>
  mage.sheet.magic - effects.filter(({ kind }) => kind === 'maintained').length;

export const succeeded = ({ result }: Verdict): boolean => result === 'success' || result === 'crit';

export const sameVerdict = (a: Verdict, b: Verdict): boolean =>
  a.result === b.result && a.rounds === b.rounds;

export const marginOf = ({ input, skill, magic }: Attempt, face: number): ReturnType<typeof sum> =>
  sum(
    ['d20', face],
    ['skill', skill],
    ['Magic', magic],
    ['time', TIME_BONUS[input.time]],
    ['modifier', input.modifier],
    ['difficulty', -(input.difficulty ?? 0)],
  );

function readFace(attempt: Attempt, face: number): Verdict {
  const { total, working } = marginOf(attempt, face);
  if (total >= attempt.critMargin) return { result: 'crit', working };
  if (total >= 0) return { result: 'success', working };
  if (total <= -attempt.critMargin) return { result: 'critical-failure', working };
  if (!attempt.input.persist) return { result: 'failure', working };
  return marginOf(attempt, BEST_RETRY).total >= 0
    ? { result: 'success', rounds: -total, working: `${working}, made good in ${plural(-total, 'round')}` }
    : { result: 'failure', working: `${working}, and even a ${BEST_RETRY} would fail` };
}

/** `rolled` is the d20, or the result of the table's own roll. */
export function judge(attempt: Attempt, rolled: number | Result): Verdict {
  const verdict =
    typeof rolled === 'number'
      ? readFace(attempt, rolled)
      : { result: rolled, working: 'as the table rolled' };
  if (!succeeded(verdict)) return verdict;
  const power = attempt.magic + (verdict.result === 'crit' && !attempt.input.ownCrit ? CRIT_POWER : 0);
  const working = `${verdict.working}; power ${figure(power)}`;
  return power <= TOO_FEEBLE
    ? { result: 'failure', working: `${working} is too feeble to work` }
    : { ...verdict, working };
}
