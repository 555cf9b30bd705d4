// What can be checked without Python. `npm run check:scripts` runs the scripts.
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { learnerById } from '@/lib/learners/registry';
import { bytesSource } from '@/lib/read/source';
import { analyse, csvOf } from '@/test/analyses';
import { cleanedRows, cleanedTable, pythonScript, SCRIPTED_ALGORITHMS } from '.';
import { literal } from './python';

const customers = csvOf(120, (random, row) => ({
  age: 20 + random.below(50),
  town: `town ${random.below(4)}`,
  branch: `b${row % 12}`,
  opened: `2023-0${1 + random.below(9)}-1${random.below(9)}`,
  left: random.below(2) ? 'yes' : 'no',
}));
const resultOf = (algorithm, more = {}) => ({ algorithm, score: 0.5, settings: {}, sample: null, ...more });
const tableOf = (analysis) =>
  Papa.parse([...cleanedTable(analysis, { sample: null })].join('').trim(), { header: true }).data;

test.each([{}, { group: 'branch' }, { time: 'opened', group: 'branch' }, { foldColumn: 'town' }])(
  'the table holds the folds of %j',
  async (options) => {
    const analysis = await analyse(customers, { target: 'left', ...options });
    const table = tableOf(analysis);
    analysis.plan.splits.forEach((split, fold) => {
      for (const part of ['train', 'test'])
        expect([...table.keys()].filter((row) => table[row][`fold_${fold + 1}`] === part)).toEqual([
          ...split[part].rows,
        ]);
    });
  },
);

test('the table and new rows are cleaned alike', async () => {
  const lines = [
    '1.234,5;25570;low;=a;NO',
    "n/a;25571;high;'=a;yes",
    '2;25572;medium;=a;no',
    '3;25572;Low;=a;yes',
  ];
  const text = `fold_1;order_date;size;code;left\n${`${lines.join('\n')}\n`.repeat(5)}`;
  const analysis = await analyse(text, { target: 'left', keep: ['fold_1', 'order_date', 'size', 'code'] });
  const [first, second] = tableOf(analysis);
  expect(first).toMatchObject({ fold_1: '1234.5', order_date: '1', size: '0', code: "'=a" });
  expect(second).toMatchObject({ fold_1: '', order_date: '2', size: '2', code: "''=a", left: 'yes' });
  expect(Object.keys(first)).toContain('fold_1_2');

  const rows = 'code,size,order_date,fold_1\n=a,LOW,1970-01-02,1234.5\nb,high,1970-01-03,2\n';
  let cleaned = '';
  for await (const piece of (await cleanedRows(analysis, bytesSource('new.csv', Buffer.from(rows)))).csv)
    cleaned += piece;
  expect(Papa.parse(cleaned.trim(), { header: true }).data).toMatchObject([
    { row: '1', fold_1: '1234.5', order_date: '1', size: '0', code: "'=a", note: '' },
    { row: '2', size: '2', code: '(unseen)', note: '"b" in "code" was not seen in training.' },
  ]);
});

test('every setting of every grid reaches the Python model, fold by fold', async () => {
  const analysis = await analyse(customers, { target: 'left' });
  for (const id of SCRIPTED_ALGORITHMS) {
    const { grid } = learnerById(id);
    const script = pythonScript(analysis, resultOf(id, { foldSettings: [...grid, { scaling: 'standard' }] }));
    expect(new Set(script.match(/^ {4}dict\(.*/gm)).size).toBe(grid.length + 1);
    expect(script).not.toContain('undefined');
  }
});

test('a column that is left out is in neither the script nor the table', async () => {
  const analysis = await analyse(customers, { target: 'left', ignore: ['town'] });
  expect(pythonScript(analysis, resultOf('svm')) + JSON.stringify(tableOf(analysis))).not.toContain('town');
});

test.each(['part', 'blend'])('%s has no script, and the saved model is offered', async (algorithm) => {
  const analysis = await analyse(customers, { target: 'left' });
  expect(() => pythonScript(analysis, resultOf(algorithm))).toThrow(/no Python script.*saved model/);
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
  const script = pythonScript(analysis, resultOf('svm'));
  expect(script).toContain('ATTACK');
  expect(script.replace(/"(?:[^"\\\n]|\\.)*"/g, '')).not.toContain('ATTACK');
});
