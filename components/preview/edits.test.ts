import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chosenRole, withFormat, withRole, withType } from './edits';

const name = fc.constantFrom('age', 'id', '__proto__');
const role = fc.constantFrom('predictor', 'ignored', 'target', 'group', 'time', 'fold');

test('after any edits a column has the role last given to it, and no column has two', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(name, role), { minLength: 1 }), (edits) => {
      const options = edits.reduce((current, edit) => withRole(current, ...edit), {});
      const [lastName, lastRole] = edits.at(-1);
      expect(chosenRole(options, lastName)).toBe(lastRole);
      const named = Object.values(options).flat().filter(Boolean);
      expect(new Set(named).size).toBe(named.length);
    }),
  );
});

test('a new target forgets the cut and the positive class of the old one', () => {
  const options = { target: 'age', targetBins: 3, positiveClass: 'old' };
  expect(withRole(options, 'sex', 'target')).toEqual({ target: 'sex' });
  expect(withRole(options, 'id', 'ignored')).toEqual({ ...options, ignore: ['id'] });
});

test('a column has one type', () => {
  const options = withType(withType({}, 'size', 'nominal'), 'size', 'ordinal', ['S', 'L']);
  expect(options.types).toEqual([{ name: 'size', type: 'ordinal', levels: ['S', 'L'] }]);
});

test('only a format setting that can rename columns clears the choices of columns', () => {
  const options = { target: 'age', ignore: ['id'], seed: 4 };
  expect(withFormat(options, { header: false })).toEqual({ header: false, seed: 4 });
  expect(withFormat(options, { decimal: ',' })).toEqual({ ...options, decimal: ',' });
});
