import { describe, expect, test } from 'vitest';
import { cellsOf, noticeCodes, read, readColumn } from '../fixtures/files';

const counting = (length, spell = String) => Array.from({ length }, (_, index) => spell(index));
const repeat = (cells, times) => Array.from({ length: times }, () => cells).flat();
const as = (type, levels?) => ({ types: [{ name: 'x', type, levels }] });

describe('numbers', () => {
  test.each([
    [
      ['1,5', '-2,25', '3'],
      [1.5, -2.25, 3],
    ],
    [
      ['1,234.5', '12,000', '1,234,567'],
      [1234.5, 12_000, 1_234_567],
    ],
    [
      ['1.234,5', '12.000', '950'],
      [1234.5, 12_000, 950],
    ],
    [
      ['1\u202f234,5', "12'000", '1 000 000'],
      [1234.5, 12_000, 1e6],
    ],
    [
      ['12,34,567', '1,000'],
      [1_234_567, 1000],
    ],
    [
      ['45%', '7.5 %', '-3%'],
      [45, 7.5, -3],
    ],
    [
      ['$1,200.50', '-$3', '($40)', '$-5'],
      [1200.5, -3, -40, -5],
    ],
    [
      ['12,50 €', '3 €'],
      [12.5, 3],
    ],
    [
      ['70 kg', '81.5kg', '64'],
      [70, 81.5, 64],
    ],
    [
      ['1 year', '2 years'],
      [1, 2],
    ],
    [
      ['1e39', '-2.5E-3', '1,5e2', '+4', '.5', '6.'],
      [1e39, -0.0025, 150, 4, 0.5, 6],
    ],
    [
      ['−3', '4-', '１２'],
      [-3, -4, 12],
    ],
    [
      ['0.1234567890123456789', '123456789012345.6'],
      [0.12345678901234568, 123456789012345.6],
    ],
  ])('%j', async (cells, expected) => {
    expect((await readColumn(cells)).cells).toEqual(expected);
  });

  test('marks of a missing cell are counted in a notice', async () => {
    const { cells, table } = await readColumn([
      '1',
      '?',
      'NA',
      'n/a',
      '-',
      '#DIV/0!',
      'inf',
      '1e999',
      '',
      '2',
    ]);
    expect(cells).toEqual([1, ...Array(8).fill(null), 2]);
    expect(table.notices).toMatchObject([
      { code: 'missing-marks', message: expect.stringContaining('7 cells') },
    ]);
  });

  test('a stray word leaves a column numeric, with a warning', async () => {
    const { cells, table } = await readColumn([...counting(30), 'about 7']);
    expect(cells.slice(29)).toEqual([29, null]);
    expect(table.notices).toMatchObject([
      { level: 'warning', message: expect.stringContaining('"about 7"') },
    ]);
  });

  test.each([
    ['0, 1, 2, 3+', repeat(['0', '1', '2', '3+'], 10)],
    ['None among few numbers', ['1', '2', '1', '2', 'None']],
    ['leading zeros', ['02134', '10001', '94107']],
    ['ZIP codes', [...counting(30, (index) => `${94_100 + index}`), '94107-4132']],
    ['long identifiers', ['9007199254740993', '9007199254740992']],
    ['codes', ['4WD', '2WD']],
    ['different units', counting(30, (index) => `${index} ${index % 2 ? 'kg' : 'lb'}`)],
    [
      'words after the first thousands of rows',
      [...counting(3000), ...counting(3000, (index) => `w${index}`)],
    ],
    [
      'codes that look like exponents',
      [...counting(900, (index) => `${index + 1}E2`), ...counting(900, (index) => `A${index}`)],
    ],
  ])('%s stay categories, as spelled', async (_, cells) => {
    expect(await readColumn(cells)).toMatchObject({ type: 'nominal', cells });
  });

  test('a mark that may group thousands is settled by the file, by the setting, or not at all', async () => {
    expect(cellsOf((await read('a;b\n1.234;0,5\n950;1,5\n')).columns[0])).toEqual([1234, 950]);
    expect(cellsOf((await read('a;b\n1.234;0.5\n950;1.5\n')).columns[0])).toEqual([1.234, 950]);
    expect((await readColumn(['1.234', '2'])).cells).toEqual([1.234, 2]);
    await expect(readColumn(['1.234', '950'], {}, '\t')).rejects.toMatchObject({ options: ['decimal'] });
    expect(await readColumn(['1,234', '950'])).toMatchObject({
      cells: [1234, 950],
      notices: ['number-marks'],
    });
    await expect(readColumn(['1,234', '950'], {}, ';')).rejects.toThrow(/"1,234" in "x".*decimal mark/);
    await expect(readColumn(['1.234', '950'], {}, ';')).rejects.toMatchObject({ options: ['decimal'] });
    await expect(readColumn(['1.5', '2,5', '1,234'])).rejects.toMatchObject({ options: ['decimal'] });
    expect((await readColumn(['1,234', '950'], { decimal: ',' }, ';')).cells).toEqual([1.234, 950]);
    expect((await readColumn(['1,234', '950'], { decimal: '.' }, ';')).cells).toEqual([1234, 950]);
  });

  test('more marks of a missing cell can be given', async () => {
    expect((await readColumn(['-999', '-999.0', '5'], { missing: ['-999'] })).cells).toEqual([null, null, 5]);
  });
});

describe('categories', () => {
  test('spellings of one label are one level, in the commonest spelling', async () => {
    expect(await readColumn(['YES', 'Yes', 'yes ', 'Yes', 'no', 'No.', 'no'])).toMatchObject({
      cells: ['Yes', 'Yes', 'Yes', 'Yes', 'no', 'no', 'no'],
      notices: ['merged-levels'],
    });
    expect((await readColumn(['Y', 'y', 'N', 'n'])).column.levels).toEqual(['Y', 'N']);
    expect((await readColumn([...repeat(['NY', 'CA'], 9), 'ny'])).column.levels).toEqual(['NY', 'CA']);
  });

  test.each([
    [['hid', 'hId', 'hEd', 'hAd', 'had', 'hed']],
    [['AA', 'Aa', 'aa']],
    [['None', 'Gas', 'Wood']],
    [['US', 'NA', 'DE']],
    [['EMEA', 'NA', 'APAC']],
    [['+', '-']],
    [['__proto__', 'constructor']],
  ])('%j are all levels', async (levels) => {
    expect((await readColumn(repeat(levels, 3))).column).toMatchObject({ levels, missing: 0 });
  });

  test('NA among words is missing', async () => {
    expect((await readColumn(['red', 'NA', 'blue', '#N/A'])).cells).toEqual(['red', null, 'blue', null]);
  });

  test('18,000 levels keep their rows', async () => {
    const cells = repeat(
      counting(18_000, (index) => `L${index}`),
      2,
    );
    expect((await readColumn(cells)).cells).toEqual(cells);
  });

  test('sentences and names are text; repeated phrases and identifiers are not', async () => {
    const word = (index) => `${'bcdfg'[index % 5]}a${'klmnprst'[index % 8]}`;
    expect((await readColumn(counting(40, (index) => `Smith, Mr. ${word(index)}`))).type).toBe('text');
    expect((await readColumn(repeat(['New York', 'San Jose'], 20))).type).toBe('nominal');
    expect((await readColumn(counting(40, word))).type).toBe('nominal');
  });

  test.each([
    [['Low', 'Medium', 'High']],
    [['Strongly disagree', 'Disagree', 'Neither agree nor disagree', 'Agree', 'strongly_agree']],
    [['never', 'rarely', 'sometimes', 'often', 'always']],
    [['1 - Poor', '2 - Fair', '3 - Good', '4 - Excellent']],
  ])('%j is a scale', async (levels) => {
    const cells = [...levels.slice(1), levels[0]];
    expect(await readColumn(cells)).toMatchObject({ type: 'ordinal', cells, column: { levels } });
  });

  test('a scale with a foreign level is not ordered', async () => {
    expect((await readColumn(['low', 'medium', 'high', 'refused'])).type).toBe('nominal');
  });
});

describe('labels', () => {
  const labels = async (cells, options = {}) => {
    const { table, column } = await readColumn(cells, options);
    const found = table.labelsOf(column);
    return found && cellsOf(found);
  };

  test('1 and 1.0 are one class, as the file spells it', async () => {
    expect(await labels(['1.0', '1', '1.0', '2.50', '?', '-'])).toEqual([
      '1.0',
      '1.0',
      '1.0',
      '2.50',
      null,
      null,
    ]);
  });

  test('a word among numbers is a class', async () => {
    expect(await labels(['1', '2', 'unknown', '1'])).toEqual(['1', '2', 'unknown', '1']);
    expect((await labels([...repeat(['1', '2'], 200), 'other'])).at(-1)).toBe('other');
  });

  test('stay apart when read as they are', async () => {
    expect(await labels(['1.0', '1', 'NA'], { asIs: true })).toEqual(['1.0', '1', null]);
  });

  test('do not exist past 500 values', async () => {
    expect(await labels(counting(500))).toHaveLength(500);
    expect(await labels(counting(501))).toBeNull();
  });
});

describe('dates', () => {
  // From Python: (date(2024, 1, 31) - date(1970, 1, 1)).days
  const DAY = 19_753;

  test.each([
    ['2024-01-31', DAY],
    ['2024/1/31', DAY],
    ['31/01/2024', DAY],
    ['1/31/24', DAY],
    ['31.01.2024', DAY],
    ['31-Jan-24', DAY],
    ['Wed, January 31st, 2024', DAY],
    ['2024-02', DAY + 1],
    ['2024-01-31T12:00:00Z', DAY + 0.5],
    ['2024-01-31 17:30:00+05:30', DAY + 0.5],
    ['1/31/2024 6:00 PM', DAY + 0.75],
  ])('%s', async (cell, days) => {
    expect(await readColumn([cell, ''])).toMatchObject({ type: 'date', cells: [days, null] });
  });

  test.each(['45322', '20240131', '1706659200', '1706659200000'])(
    '%s is a date only by name or by choice',
    async (cell) => {
      expect(await readColumn([cell], {}, ',', 'orderDate')).toMatchObject({
        cells: [DAY],
        notices: ['counted-dates'],
      });
      expect((await readColumn([cell], as('date'))).cells).toEqual([DAY]);
      expect((await readColumn([cell], {}, ',', 'update')).cells).toEqual([+cell]);
    },
  );

  test('one date settles the order for its column, and for the file', async () => {
    const table = await read('a,b\n01/02/2024,01/02/2024\n31/01/2024,02/02/2024\n');
    expect(table.columns.map(cellsOf)).toEqual([
      [DAY + 1, DAY],
      [DAY + 1, DAY + 2],
    ]);
    expect([table.format.dateOrder, noticeCodes(table)]).toEqual(['dmy', ['date-order']]);
  });

  test('the order is never guessed', async () => {
    expect(await readColumn(['01/02/2024'])).toMatchObject({ type: 'text', notices: ['ambiguous-dates'] });
    expect((await readColumn(['01/02/2024', '31/01/2024', '01/31/2024'])).type).toBe('text');
    await expect(readColumn(['01/02/2024'], as('date'))).rejects.toThrow(/"01\/02\/2024" in "x".*date order/);
    await expect(readColumn(['01/02/2024', '31/01/2024'], { dateOrder: 'mdy' })).rejects.toThrow(
      /31\/01\/2024/,
    );
    expect((await readColumn(['01/02/2024'], { dateOrder: 'dmy' })).cells).toEqual([DAY + 1]);
    expect((await readColumn(['01/02/2024'], { dateOrder: 'mdy' })).cells).toEqual([DAY - 29]);
  });

  test('versions and impossible days are not dates', async () => {
    expect((await readColumn(['1.2.10', '2.1.11'])).type).toBe('nominal');
    expect((await readColumn(['2023-02-29', '2023-04-31'])).type).toBe('nominal');
  });
});

describe('chosen types', () => {
  test('are honoured', async () => {
    expect((await readColumn(['1', '2.0', '2.0'], as('nominal'))).cells).toEqual(['1', '2.0', '2.0']);
    expect((await readColumn(['007', 'a', 'b'], as('numeric'))).cells).toEqual([7, null, null]);
    expect((await readColumn(['low', 'high', 'medium'], as('nominal'))).type).toBe('nominal');
    expect((await readColumn(['10', '-1', '9'], as('ordinal'))).column.levels).toEqual(['-1', '9', '10']);
    expect(await readColumn(['a', 'b', 'c'], as('ordinal', ['C', 'a', 'b']))).toMatchObject({
      cells: ['a', 'b', 'c'],
      column: { levels: ['c', 'a', 'b'] },
    });
  });

  test.each([
    [{ types: [{ name: 'y', type: 'nominal' }] }, /"y".*no such column/],
    [as('ordinal', ['a', 'b', 'z']), /"z", which is not in the column/],
    [as('ordinal', ['a']), /leaves out "b"/],
    [as('ordinal', ['a', 'b', 'a']), /twice/],
    [as('nominal', ['a', 'b']), /ordinal/],
    [as('numeric'), /should hold numbers.*"a"/],
    [as('date'), /should hold dates/],
  ])('%j is refused', async (options, message) => {
    await expect(readColumn(['a', 'b'], options)).rejects.toThrow(message);
  });
});

test('as it is, a column is numeric or nominal by the rule of pandas', async () => {
  const asIs = (cells) => readColumn(cells, { asIs: true });
  expect((await asIs(['007', '1e2', 'inf', 'NA'])).cells).toEqual([7, 100, null, null]);
  for (const cells of [
    ['1', '2', 'n/a'],
    ['Yes', 'yes'],
    ['low', 'medium', 'high'],
    ['2024-01-31'],
    ['1,5', '2'],
  ]) {
    expect(await asIs(cells)).toMatchObject({ type: 'nominal', cells, notices: [] });
  }
});
