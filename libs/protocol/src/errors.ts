import type { ActionChange } from './history.js';

export const ERROR_STATUS = {
  malformed: 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'id-taken': 409,
  'needs-dice': 409,
  'needs-confirm': 409,
  'too-large': 413,
  'against-rules': 422,
  'too-fast': 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface DiceNeeded {
  purpose: string;
  sides: number;
  /** How many faces to add to those already sent for this purpose. */
  count: number;
}

export interface ApiError {
  code: ErrorCode;
  /** Says what to change. */
  message: string;
  /** With `needs-dice`. */
  needs?: DiceNeeded;
  /** With `needs-confirm`. */
  changes?: ActionChange[];
  token?: string;
}

export interface Refused {
  error: ApiError;
}

/** Carries a refusal out of nested code. Each lib's entry points turn it back into a `Refused` value. */
export class Refusal extends Error {
  readonly error: ApiError;

  constructor(code: ErrorCode, message: string, details?: Omit<ApiError, 'code' | 'message'>) {
    super(message);
    this.error = { code, message, ...details };
  }
}

export function catchRefusal<T>(work: () => T): T | Refused {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Refusal) return { error: thrown.error };
    throw thrown;
  }
}
