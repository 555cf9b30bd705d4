// Cells that are not what they seem: accountants' amounts, codes for no data, times, and labels that look like numbers.
import { describe, expect, test } from 'vitest';
import { cellsOf, read, readColumn } from '../fixtures/files';

const counting = (length, spell = String) => Array.from({ length }, (_, index) => spell(index));
const repeat = (cells, times) => Array.from({ length: times }, () => cells).flat();

test.each([
  [
    [' $4,898.06 ', ' $(753.72)', ' $-   ', '$   (1,000.00)'],
    [4898.06, -753.72, 0, -1000],
  ],
  [
    [' 1.234,50 € ', ' -   € ', '(12,00) €', '(3,00 €)'],
    [1234.5, 0, -12, -3],
  ],
  [
    [' 1,234.50 ', ' (7.25)', ' -   '],
    [1234.5, -7.25, 0],
  ],
  [
    ['R$ 5,50', 'R$ -', '-R$ 2,00'],
    [5.5, 0, -2],
  ],
])('accounting: %j', async (cells, values) => {
  expect((await readColumn(cells)).cells).toEqual(values);
});

describe('codes for no data', () => {
  const ages = counting(40, (index) => `${20 + index}`);

  test.each([
    [['-999', '-999.0']],
    [['9999']],
    [['998', '999']],
    [['-99', '-99']],
    [['-1.7976931348623157e308']],
    [['3.4028235E38']],
  ])('%j are missing, unless the user says that they are not', async (codes) => {
    const { cells, table, column } = await readColumn([...ages, ...codes]);
    expect(cells.slice(39)).toEqual([59, ...codes.map(() => null)]);
    expect(table.format.noData).toEqual([{ column: 'x', codes: [...new Set(codes.map(Number))] }]);
    expect(table.notices).toMatchObject([{ code: 'no-data', options: ['notMissing'] }]);
    expect(table.labelsOf(column).missing).toBe(codes.length);
    for (const options of [{ notMissing: codes }, { asIs: true }])
      expect((await readColumn([...ages, ...codes], options)).cells.slice(40)).toEqual(codes.map(Number));
  });

  test.each([
    ['near the rest', [...counting(40, (index) => `${20 * index}`), '999', '999']],
    ['among negative numbers', [...counting(40, (index) => `${-20 * index}`), '-999', '-999']],
    ['a price', repeat(['49', '59', '79', '999'], 10)],
    ['an outlier', [...ages, '1234']],
    ['the usual value', [...ages, ...repeat(['999'], 400)]],
  ])('are not seen in %s', async (_, cells) => {
    expect((await readColumn(cells)).cells).toEqual(cells.map(Number));
  });
});

describe('times', () => {
  test.each([
    [
      ['00:30', '19:15', '7:45:00'],
      [0.5, 19.25, 7.75],
    ],
    [
      ['12:30 AM', '6:00 p.m.', '2PM'],
      [0.5, 18, 14],
    ],
    [
      ['94:30:00', '-1:30:00', '0'],
      [94.5, -1.5, 0],
    ],
    [
      ['45:00', '1:30:00'],
      [0.75, 1.5],
    ],
    [
      ['2 days 06:00:00', '1 day, 0:30:00', '-1 days +23:00:00', '1.12:00:00'],
      [54, 24.5, -1, 36],
    ],
    [
      ['1h 30m', '45 min', '2 hours', 'PT1H15M'],
      [1.5, 0.75, 2, 1.25],
    ],
  ])('%j are hours', async (cells, hours) => {
    expect(await readColumn(cells)).toMatchObject({ type: 'numeric', cells: hours, notices: ['times'] });
  });

  test('an amount with one unit stays in that unit', async () => {
    expect((await readColumn(['45 min', '90 min'])).cells).toEqual([45, 90]);
  });
});

// From Python: (date(2024, 1, 31) - date(1970, 1, 1)).days is 19753.
test.each([
  ...[
    'January 31,2024',
    'Jan 31, 24',
    '2024-Jan-31',
    '31. 1. 2024',
    '2024年1月31日',
    '31 de enero de 2024',
    'Mittwoch, 31. Januar 2024',
    '31 janv. 2024',
  ].map((cell) => [cell, 0]),
  ...[
    'Wed Jan 31 12:00:00 UTC 2024',
    '31JAN2024:12:00:00',
    '31/Jan/2024:13:00:00 +0100',
    '20240131T120000Z',
    'January 31, 2024 at 7:00 AM EST',
    '2024-01-31 12:00:00.000000000',
    '1706702400000000',
    '1706702400000000000',
  ].map((cell) => [cell, 0.5]),
])('%s is a date', async (cell, fraction) => {
  expect(await readColumn([cell], {}, ',', 'timestamp')).toMatchObject({
    type: 'date',
    cells: [19_753 + fraction],
  });
});

test.each([
  [true, (index) => `${index}.5 to ${index + 1}.5`],
  [true, (index) => `${index + 1} Brumaire 2024`],
  [true, (index) => (index % 4 ? `${index}.25` : `word ${'abcdefghij'[index / 4]}`)],
  [false, (index) => `C-${1000 + index}`],
  [false, (index) => `10.0.0.${index}`],
  [false, (index) => (index % 4 ? `${3000 + index}` : `PC ${3000 + index}`)],
])('a column of different values that cannot be read is reported: %s, %#', async (isReported, spell) => {
  expect((await readColumn(counting(40, spell))).notices).toEqual(isReported ? ['unread-values'] : []);
});

describe('labels', () => {
  test.each([
    [['1.1', '1.10', '1.2']],
    [['3', '3,4', '4', '1,3', '1']],
    [['1,2,3', '1', '2,3']],
    [['ASIA', 'NA', 'EUR']],
    [['K', 'NA', 'CL', 'MG']],
  ])('%j are all levels', async (levels) => {
    expect((await readColumn(repeat(levels, 5))).column).toMatchObject({ levels, missing: 0 });
  });

  test.each([[['1.1', '1.10', '1.75', '2.05']], [['1', '1,5', '2', '2,5', '5']], [['3', '3,3', '3,4', '4']]])(
    '%j are numbers',
    async (cells) => {
      expect((await readColumn(repeat(cells, 5))).type).toBe('numeric');
    },
  );

  test('2.2 and 2.20 are two classes', async () => {
    const { table, column } = await readColumn(['2.2', '2.20', '2', '2.0']);
    expect(table.labelsOf(column).levels).toEqual(['2.2', '2.20', '2']);
  });

  test('NA is missing where it marks the gaps among numbers, unless the user says that it is not', async () => {
    const text = `x,y\nNA,ALL\n${'1,ALL\n2,AML\n3,NA\n'.repeat(5)}`;
    const guessed = await read(text);
    expect(guessed.columns[1].missing).toBe(5);
    expect(guessed.notices.at(-1)).toMatchObject({ code: 'na-missing', options: ['notMissing'] });
    const told = await read(text, { notMissing: ['NA'] });
    expect(told.columns.map((column) => cellsOf(column).slice(0, 4))).toEqual([
      [null, 1, 2, 3],
      ['ALL', 'ALL', 'AML', 'NA'],
    ]);
  });
});
