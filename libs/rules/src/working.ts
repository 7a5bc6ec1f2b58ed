import { figure } from '@spellstream/protocol';

export type Term = readonly [label: string, amount: number];

/** Adds up terms and says how: "d20 12 − strain 3 − risk 5 = 4". Later terms of 0 go unsaid. */
export function sum([label, first]: Term, ...rest: Term[]): { total: number; working: string } {
  const terms = rest.filter(([, amount]) => amount !== 0);
  const total = terms.reduce((sofar, [, amount]) => sofar + amount, first);
  const words = terms
    .map(([name, amount]) => ` ${amount < 0 ? '−' : '+'} ${name} ${Math.abs(amount)}`)
    .join('');
  return { total, working: `${label} ${figure(first)}${words && `${words} = ${figure(total)}`}` };
}
