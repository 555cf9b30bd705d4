import { expect, it } from 'vitest';
import { addressOf, readView } from './address';

const CHOICES = { scale: ['standardised', 'raw'], family: ['all', 'one'] };

it('reads a view, with the default for whatever is missing, unknown or repeated', () => {
  expect(readView(CHOICES, { scale: 'raw', other: 'x' })).toEqual({ scale: 'raw', family: 'all' });
  expect(readView(CHOICES, { scale: '__proto__', family: ['one', 'one'] })).toEqual(readView(CHOICES));
});

it('writes only what differs from the defaults', () => {
  const defaults = { q: '', sort: 'title' };
  expect(addressOf('/corpus', defaults, defaults)).toBe('/corpus');
  expect(addressOf('/corpus', { q: 'a&b=c', sort: 'title' }, defaults)).toBe('/corpus?q=a%26b%3Dc');
});
