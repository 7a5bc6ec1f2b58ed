import type { DocumentPath, Formula } from '@spellstream/protocol';
import type { Expression, Type } from './formula/expression.js';

export interface Resolved {
  readonly expression: Expression;
  readonly uses: readonly string[];
  readonly size: number;
}

/** Where a declaration's own formula stands, which settles what it may read. */
export type Standing = 'figure' | 'gauge' | 'spellTrack' | 'effect';
export type Resolve = (
  formula: Formula,
  path: DocumentPath,
  standing: Standing,
  how?: { type?: Type; own?: string },
) => Resolved;
