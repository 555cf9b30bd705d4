// What can be checked without Python. `npm run check:scripts` runs the scripts.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEARNERS } from '@/lib/learners/registry';
import { analyse, csvOf } from '@/test/analyses';
import { pythonScript, SCRIPTED_ALGORITHMS } from '.';
import { literal } from './python';

const customers = csvOf(120, (random, row) => ({
  age: 20 + random.below(50),
  town: `town ${random.below(4)}`,
  branch: `b${row % 12}`,
  opened: `2023-0${1 + random.below(9)}-1${random.below(9)}`,
  left: random.below(2) ? 'yes' : 'no',
}));

async function scriptFor(algorithm, options = {}, settings = {}) {
  const analysis = await analyse(customers, { target: 'left', ...options });
  return pythonScript(analysis, { algorithm, tuned: false }, settings);
}

test('every setting of every grid reaches the Python model', async () => {
  const analysis = await analyse(customers, { target: 'left' });
  const tunable = LEARNERS.filter(({ grid }) => grid);
  expect(tunable.map(({ id }) => id)).toEqual(SCRIPTED_ALGORITHMS);
  for (const { id, grid } of tunable) {
    const scripts = grid.map((settings) => pythonScript(analysis, { algorithm: id, tuned: true }, settings));
    expect(new Set(scripts).size).toBe(grid.length);
    expect(scripts.join()).not.toContain('undefined');
  }
});

test('the scaling follows the settings', async () => {
  expect(await scriptFor('knn')).toContain('MinMaxScaler()');
  expect(await scriptFor('knn', {}, { scaling: 'standard' })).toMatch(
    /add_indicator=True[^]*StandardScaler\(\)/,
  );
});

test.each([
  [{}, 'StratifiedKFold(5'],
  [{ group: 'branch' }, 'StratifiedGroupKFold(5'],
  [{ time: 'opened' }, 'times = to_days(cells["opened"])'],
  [{ foldColumn: 'town' }, 'PredefinedSplit(pd.factorize(cells["town"])'],
  [{ metric: 'balanced-accuracy' }, 'model.predict_proba(x) / model.priors_'],
])('follows the options %j', async (options, code) => {
  expect(await scriptFor('random-forest', options)).toContain(code);
});

test('a column that is left out is not named', async () => {
  expect(await scriptFor('svm', { ignore: ['town'] })).not.toContain('town');
});

test('an algorithm that Python lacks is refused', async () => {
  await expect(scriptFor('part')).rejects.toMatchObject({ code: 'no-script' });
});

test('any text becomes one visible Python string that means the same', () => {
  fc.assert(
    fc.property(
      fc.string({
        unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'"\\\n\r\0\u202e')),
      }),
      (text) => {
        const written = literal(text);
        expect(written).toMatch(/^"(?:[^"\\\p{C}]|\\["\\bfnrt]|\\u[\da-f]{4}|\\U[\da-f]{8})*"$/u);
        const asJson = written.replace(/\\U([\da-f]{8})|\\./g, (escape, hex) =>
          hex ? String.fromCodePoint(parseInt(hex, 16)) : escape,
        );
        expect(JSON.parse(asJson)).toBe(text);
      },
    ),
  );
});

test('users’ text appears only inside strings', async () => {
  const attack = '"""\nATTACK() # \\';
  const csv = csvOf(60, (random) => ({
    [`x${attack}`]: random.below(9),
    [`y${attack}`]: `k${random.below(2)}${attack}`,
  }));
  const analysis = await analyse(csv, { target: 'y""" ATTACK() # \\' });
  analysis.task.dataset.name = `file${attack}`;
  const script = pythonScript(analysis, { algorithm: 'svm', tuned: false }, {});
  expect(script).toContain('ATTACK');
  expect(script.replace(/"(?:[^"\\\n]|\\.)*"/g, '')).not.toContain('ATTACK');
});
