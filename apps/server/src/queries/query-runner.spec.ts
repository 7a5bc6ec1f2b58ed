import 'reflect-metadata';
import { afterEach, expect, it, jest } from '@jest/globals';
import { finish } from '@spellstream/timeline';
import { QueryRunner } from './query-runner.js';

afterEach(() => void jest.useRealTimers());

it('tells a seat that has had its share of reading to wait, and not the others', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate'] });
  const runner = new QueryRunner({ rateLimit: 500 } as any, { readSeconds: { observe() {} } } as any);
  function read(seat: string, ms: number) {
    const access = {
      loaded: { campaign: { id: 'one' } },
      caller: { id: seat },
      query: (job: any) => finish(job()),
    };
    return runner.short(access as any, new AbortController().signal, () => {
      jest.advanceTimersByTime(ms);
      return { seat };
    });
  }

  for (const ms of [2000, 1999, 1]) await read('screen', ms);
  await expect(read('screen', 1)).rejects.toMatchObject({
    error: { code: 'too-fast', message: expect.stringContaining('reading'), retryAfter: 8 },
  });
  expect(await read('gm', 1)).toEqual({ seat: 'gm' });
  jest.advanceTimersByTime(8000);
  expect(await read('screen', 1)).toEqual({ seat: 'screen' });
});
