import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { sameJson } from './index.js';

describe('sameJson', () => {
  it('agrees with storing both values and comparing what comes back', () => {
    // So few keys and values that many pairs are equal.
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(0, null, '0'),
        fc.array(tie('value'), { maxLength: 1 }),
        fc.dictionary(
          fc.constantFrom('0', 'a', 'constructor'),
          fc.option(tie('value'), { nil: undefined, freq: 2 }),
          {
            maxKeys: 2,
            noNullPrototype: true,
          },
        ),
      ),
    }));
    const stored = (one: unknown) => JSON.parse(JSON.stringify(one));
    const pairs = fc.sample(fc.tuple(value, value), { numRuns: 3000, seed: 2026 });
    const answers = pairs.map(([a, b]) => sameJson(a, b));
    expect(answers).toEqual(pairs.map(([a, b]) => isDeepStrictEqual(stored(a), stored(b))));
    expect(answers.filter(Boolean).length).toBeGreaterThan(100);
  });

  it('takes fields in any order, and no inherited one', () => {
    expect(sameJson({ a: 1, b: [{ c: 2, d: undefined }] }, { b: [{ c: 2 }], a: 1 })).toBe(true);
    expect(sameJson(JSON.parse('{"__proto__":{}}'), { a: {} })).toBe(false);
  });
});
