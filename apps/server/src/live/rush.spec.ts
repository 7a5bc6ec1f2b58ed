import { expect, it } from '@jest/globals';
import { Rush } from './rush.js';

function rushOfNumbers() {
  const moments: (() => void)[] = [];
  const done: number[] = [];
  const rush = new Rush((run) => moments.push(run));
  const add = (n: number, then = () => {}) => rush.add(() => (done.push(n), then()));
  return { add, done, pass: () => moments.splice(0).forEach((run) => run()) };
}

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);

it('runs a lone job at once, and those on its heels a moment later', () => {
  const { add, done, pass } = rushOfNumbers();
  upTo(3).forEach((n) => add(n));
  expect(done).toEqual([0]);
  pass();
  add(3);
  expect(done).toEqual(upTo(4));
});

it('runs each job of a flood once and in order, without holding them all', () => {
  const { add, done, pass } = rushOfNumbers();
  upTo(1000).forEach((n) => add(n));
  expect(done.length).toBeGreaterThan(900);
  pass();
  expect(done).toEqual(upTo(1000));
});

it('keeps the order when a job adds others', () => {
  const { add, done, pass } = rushOfNumbers();
  add(0);
  add(1, () => upTo(100).forEach((n) => add(3 + n)));
  add(2);
  pass();
  expect(done).toEqual(upTo(103));
});
