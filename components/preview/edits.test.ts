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

test('a target that stops being numbers loses its cut', () => {
  const options = { target: 'age', targetBins: 3, positiveClass: '1 to 9' };
  expect(withType(options, 'age', 'nominal')).toEqual({
    target: 'age',
    types: [{ name: 'age', type: 'nominal' }],
  });
  expect(withType(options, 'id', 'nominal')).toMatchObject(options);
});

test("another sheet forgets where the last one's header was", () => {
  const options = { skipRows: 2, header: true, seed: 4 };
  expect(withFormat(options, { sheet: 'two' })).toEqual({ sheet: 'two', seed: 4 });
  expect(withFormat(options, { decimal: ',' })).toEqual({ ...options, decimal: ',' });
});
