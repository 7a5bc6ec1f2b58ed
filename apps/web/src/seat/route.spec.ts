import { expect, it } from '@jest/globals';
import { routeOf } from './route.js';

const seats = [{ page: 'play', campaign: 'c1', token: 'kept', title: '' }] as const;
const at = (path: string) => routeOf(new URL(path, 'http://table.test'), seats);

it('prefers the link’s token, and falls back on a remembered one', () => {
  expect(at('/play/c1#new')).toEqual({ page: 'play', campaign: 'c1', token: 'new' });
  expect(at('/play/c1/').token).toBe('kept');
});

it.each(['/desk/c1', '/play/c2', '/admin', '/nowhere#token', '/play#token'])('%s leads home', (path) => {
  expect(at(path).page).toBe('home');
});
