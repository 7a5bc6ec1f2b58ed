import { figure } from '@spellstream/protocol';

export type Term = readonly [label: string, amount: number];

/** Adds up terms and says how: "d20 12 − strain 3 − risk 5 = 4". Later terms of 0 go unsaid. */
export function sum([label, first]: Term, ...rest: Term[]): { total: number; working: string } {
  let total = first;
  let words = '';
  for (const [name, amount] of rest) {
    if (amount === 0) continue;
    total += amount;
    words += ` ${amount < 0 ? '−' : '+'} ${name} ${Math.abs(amount)}`;
  }
  return { total, working: `${label} ${figure(first)}${words && `${words} = ${figure(total)}`}` };
}
