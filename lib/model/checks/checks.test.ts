import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '@/lib/core/random';
import { readTable } from '@/lib/read';
import { bytesSource } from '@/lib/read/source';
import { prepareTask } from '@/lib/roles/task';
import { toCsv } from '@/lib/table/write-csv';
import { csvLine } from '@/lib/table/write-csv';
import { Apostrophes, intakeOf, takeFile, takeRecords } from '.';

const source = (text) => bytesSource('rows.csv', Buffer.from(text));
const csv = (records) => toCsv([Object.keys(records[0]), ...records.map(Object.values)]);
function sample(count, make, seed = 1) {
  const random = createRandom(seed);
  return Array.from({ length: count }, (_, row) => make(random, row));
}
const taskOf = async (text, options = {}) =>
  prepareTask(await readTable(source(text), options), { target: 'y', ...options });
const intakeFor = async (text, options = {}) => intakeOf(await taskOf(text, options), options);
const warned = ({ notices }) =>
  notices.filter(({ level }) => level === 'warning').map(({ code, columns }) => `${code} ${columns}`);
const cellsOf = ({ values, codes, levels }) =>
  Array.from(values ?? codes, (cell) => (values ? cell : (levels[cell] ?? cell)));
async function notesOf({ spelledRows, noteOn }) {
  const rows = [];
  for await (const batch of spelledRows()) rows.push(...batch);
  return rows.map((cells, row) => noteOn?.(row, cells) ?? '');
}

const customer = (random) => ({
  tenure: random.below(73),
  plan: ['basic', 'plus', 'family'][random.below(3)],
  y: random.below(2) ? 'yes' : 'no',
});
const CUSTOMERS = sample(400, customer);
const customers = await intakeFor(csv(CUSTOMERS));
const changed = (count, change) =>
  takeFile(
    customers,
    source(csv(sample(count, customer, 2).map((row, index) => ({ ...row, ...change(row, index) })))),
  );

describe('a changed column', () => {
  test('a renamed level is counted, shown and noted in its rows', async () => {
    const rows = await changed(100, (_, row) => ({ plan: row < 30 ? 'Plus+' : 'basic' }));
    expect(warned(rows)).toEqual(['unknown-levels plan']);
    expect(rows.notices[0].message).toContain(
      '"plan" has a value that the model never saw in 30 of 100 rows: "Plus+"',
    );
    expect((await notesOf(rows)).slice(29, 31)).toEqual(['"Plus+" in "plan" was not seen in training.', '']);
    expect(rows.predictors[1].codes[0]).toBe(3);
  });

  test.each([
    ['blank-column plan', 3, () => ({ plan: '' }), 3],
    ['blank-column tenure', 100, (_, row) => (row < 40 ? { tenure: 'n/a' } : {}), 40],
    ['other-scale tenure', 100, ({ tenure }) => ({ tenure: 30 * (tenure + 1) }), 100],
    ['other-scale tenure', 8, ({ tenure }) => ({ tenure: (tenure + 1) / 30 }), 8],
    ['out-of-range tenure', 1, () => ({ tenure: 900 }), 1],
    ['out-of-range tenure', 200, (_, row) => (row < 15 ? { tenure: 9000 + row } : {}), 15],
    ['stray-words tenure', 10, (_, row) => (row < 2 ? { tenure: 'new' } : {}), 2],
    ['unknown-labels y', 10, () => ({ y: 'perhaps' }), 0],
  ])('%s, of %i rows', async (warning, count, change, noted) => {
    const rows = await changed(count, change);
    expect(warned(rows)).toEqual([warning]);
    expect((await notesOf(rows)).filter(Boolean)).toHaveLength(noted);
  });
});

describe('no false alarm', () => {
  const person = (later) => (random) => ({
    wealth: +(1 / (random.fraction() + 1e-9)).toFixed(2),
    spend: random.below(5) ? 0 : Math.round(Math.exp(3 + 2 * random.normal())),
    change: random.below(4) ? +random.normal().toFixed(2) : '',
    twoPeaks: random.below(2) ? 1 + random.below(3) : 1000 + random.below(50),
    town: `town ${Math.floor(1 / (random.fraction() + 1e-4))}`,
    joined: new Date(Date.UTC(2020 + later, 0, random.below(700))).toISOString().slice(0, 10),
    y: random.below(2) ? 'yes' : 'no',
  });

  test('for the same file, a fresh sample with later dates, or one of its rows', () =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(),
        fc.constantFrom(60, 400),
        fc.constantFrom(20, 1500),
        async (seed, trained, given) => {
          const training = sample(trained, person(0), seed);
          const intake = await intakeFor(csv(training), { keep: ['town', 'joined'] });
          const same = await takeFile(intake, source(csv(training)));
          expect([same.notices, same.noteOn]).toEqual([[], null]);
          expect(warned(await takeRecords(intake, sample(given, person(3), seed + 1)))).toEqual([]);
          for (const row of training.slice(0, 10))
            expect((await takeRecords(intake, [row])).notices).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 25 },
    ));

  test('for the same file, whose rows without a label are unlike the rest', async () => {
    const text = csv([...CUSTOMERS, ...sample(100, () => ({ tenure: '', plan: 'none', y: '' }))]);
    const intake = await intakeFor(text);
    expect(warned(await takeFile(intake, source(text)))).toEqual([]);
    expect(warned(await takeFile(intake, source(text.replaceAll('plus', 'more'))))).toEqual([
      'unknown-levels plan',
    ]);
  });

  test('for an optional column that is absent, blank or new', async () => {
    const task = await taskOf(csv(CUSTOMERS));
    const id = { name: 'id', type: 'nominal', levels: ['7', '8'], codes: new Int32Array(400), missing: 0 };
    const intake = intakeOf(task, {}, [id]);
    const given = await takeRecords(
      intake,
      [8, 9, null].map((id) => ({ ...CUSTOMERS[0], id })),
    );
    const absent = await takeRecords(intake, [CUSTOMERS[0]]);
    expect([given, absent].map((rows) => [[...rows.predictors[2].codes], rows.notices])).toEqual([
      [[1, 2, -1], []],
      [[-1], []],
    ]);
  });
});

test.each([
  [
    ['True', 'False'],
    ['True', 'False'],
  ],
  [
    ['Y', 'N'],
    ['Y', 'N'],
  ],
  [
    ['1', '0'],
    [1, 0],
  ],
])('the spellings of a flag match %j', async (spelled, [yes, no]) => {
  const intake = await intakeFor(
    csv(CUSTOMERS.map((row, index) => ({ member: spelled[index % 2], ...row }))),
  );
  const given = ['TRUE', '1', 'yes', 'Y', true, 1, 'false', '0.0', 'No', 'n', false, 0];
  const rows = await takeRecords(
    intake,
    given.map((member, row) => ({ ...CUSTOMERS[row], member })),
  );
  expect(cellsOf(rows.predictors[0])).toEqual(given.map((_, row) => (row < 6 ? yes : no)));
  expect(rows.notices).toEqual([]);
});

test('a digit is no flag beside a third answer', async () => {
  const intake = await intakeFor(
    csv(CUSTOMERS.map(({ y }, row) => ({ vote: ['yes', 'no', 'abstain'][row % 3], y }))),
  );
  expect(cellsOf((await takeRecords(intake, [{ vote: 1 }, { vote: true }])).predictors[0])).toEqual([
    3,
    'yes',
  ]);
});

describe('one row for each row given', () => {
  test.each([
    ['rows of separators', 'tenure,plan\n,\n1,plus\n,\n2,plus\n,\n', [NaN, 1, NaN, 2, NaN]],
    ['empty lines, but not at the end', 'tenure,plan\n1,plus\n\n2,plus\n\n\n', [1, NaN, 2]],
    ['a double-spaced file', 'tenure,plan\r\r\n1,plus\r\r\n2,plus\r\r\n', [1, 2]],
    ['a row like a total', 'who,tenure,plan\nAnn,1,plus\nSubtotal,1,\nTotal,2,\n', [1, 1, 2]],
  ])('%s', async (_, text, tenures) => {
    const rows = await takeFile(customers, source(text));
    expect(cellsOf(rows.predictors[0])).toEqual(tenures);
    expect(await notesOf(rows)).toHaveLength(tenures.length);
  });

  test('an empty line is a row in a file of one column', async () => {
    const intake = await intakeFor(csv(CUSTOMERS), { ignore: ['plan'] });
    expect(cellsOf((await takeFile(intake, source('tenure\n\n1\n\n2\n""\n'))).predictors[0])).toEqual([
      NaN,
      1,
      NaN,
      2,
      NaN,
    ]);
  });
});

describe('JSON rows', () => {
  test('a number is itself under a decimal comma, and a text is read as in the training file', async () => {
    const intake = await intakeFor(
      `size;y\n${CUSTOMERS.map(({ tenure, y }) => `${tenure},5;${y}`).join('\n')}`,
    );
    const numbers = [1.234, -12.345, 0.1 + 0.2, 1e-7, 1.5e21, 1234];
    const rows = await takeRecords(
      intake,
      [...numbers, '1.234', '1,5', null].map((size) => ({ size })),
    );
    expect(cellsOf(rows.predictors[0])).toEqual([...numbers, 1234, 1.5, NaN]);
  });

  test('a Date is a date, and a key may be absent from some rows', async () => {
    const intake = await intakeFor(csv(CUSTOMERS.map(({ y }, row) => ({ day: `2024-01-1${row % 9}`, y }))));
    const rows = await takeRecords(intake, [{ day: new Date('1970-01-03T12:00Z') }, {}]);
    expect(cellsOf(rows.predictors[0])).toEqual([2.5, NaN]);
  });

  test.each([
    [[{ tenure: 1 }], 'missing-column'],
    [[{}], 'missing-column'],
    [[], 'no-rows'],
    [[null], 'bad-row'],
    [[{ tenure: [1], plan: 'plus' }], 'bad-row'],
  ])('%j is refused', (records, code) =>
    expect(takeRecords(customers, records)).rejects.toMatchObject({ code }),
  );
});

test('labels are read as the classes were', async () => {
  const labelled = async (intake, labels) =>
    Array.from(
      (
        await takeRecords(
          intake,
          labels.map((y) => ({ tenure: 1, plan: 'plus', y })),
        )
      ).labels,
      (label) => intake.classes[label],
    );
  expect(await labelled(customers, ['YES', false, null, 'what'])).toEqual([
    'yes',
    'no',
    undefined,
    undefined,
  ]);
  const cut = await intakeFor(csv(CUSTOMERS.map((row, index) => ({ ...row, y: index }))), { targetBins: 2 });
  expect(await labelled(cut, [-5, 199.5, 200, 1e6, null])).toEqual([
    '0 to 199',
    '0 to 199',
    '200 to 399',
    '200 to 399',
    undefined,
  ]);
  expect((await takeRecords(customers, [{ tenure: 1, plan: 'plus' }])).labels).toBeNull();
});

test('an intake holds no free text, and new rows bring their own', async () => {
  const task = await taskOf(csv(CUSTOMERS));
  const [tenure, plan] = task.problem.predictors;
  const intake = intakeOf(
    { ...task, problem: { ...task.problem, predictors: [tenure, { ...plan, type: 'text' }] } },
    {},
  );
  expect(JSON.stringify(intake)).not.toContain('basic');
  const rows = await takeRecords(intake, [{ tenure: 1, plan: 'quite new words' }]);
  expect([rows.predictors[1].levels, rows.notices]).toEqual([['quite new words'], []]);
});

test('cells that gain an apostrophe are counted', () => {
  const apostrophes = new Apostrophes();
  csvLine(['-12.5', 'plain', -3], apostrophes.add);
  expect(apostrophes.notices()).toEqual([]);
  csvLine(['=1+1', '+44 20 7946'], apostrophes.add);
  expect(apostrophes.notices()[0].message).toMatch(/2 cells gained a '.*"=1\+1", "\+44 20 7946"/);
});
