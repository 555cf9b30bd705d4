import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownPage } from './sign-in-address';

test('sign-in leads back to the whole address of a page', () => {
  expect(ownPage('/corpus/iris?tab=data&a=1.5&_rsc=x')).toBe('/corpus/iris?tab=data&a=1.5');
});

test('sign-in never leads to another site', () => {
  const parts = fc.array(
    fc.constantFrom('/', '\\', '.', '..', '\t', 'https:', 'other.example', '@', '?', '%2f'),
  );
  const stays = (each) => new URL(ownPage(each.join('')), 'https://fit.example').host === 'fit.example';
  fc.assert(fc.property(parts, stays), { numRuns: 2000, examples: [[['/.//other.example']]] });
});
