import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { cellsOf, contentOf, noticeCodes, read } from '../fixtures/files';
import { isGeneratedName } from '../names';

const HEADER = 'city,size,rent,sold';
const ROWS = ['Zürich,41,1.5,yes', 'Genève,52,2.25,no', 'Zürich,63,3,no', 'Genève,74,4.75,yes'];
const BODY = ROWS.join('\n');
const CLEAN = `${HEADER}\n${BODY}\n`;
const EXPECTED = [
  { name: 'city', type: 'nominal', cells: ['Zürich', 'Genève', 'Zürich', 'Genève'] },
  { name: 'size', type: 'numeric', cells: [41, 52, 63, 74] },
  { name: 'rent', type: 'numeric', cells: [1.5, 2.25, 3, 4.75] },
  { name: 'sold', type: 'nominal', cells: ['yes', 'no', 'no', 'yes'] },
];
const names = (table) => table.columns.map(({ name }) => name);

describe('gives the clean table', () => {
  test.each([
    ['clean', CLEAN, []],
    ['byte-order mark', `\ufeff${CLEAN}`, []],
    ['UTF-16 LE', iconv.encode(CLEAN, 'utf-16le', { addBOM: true }), []],
    ['UTF-16 BE', iconv.encode(CLEAN, 'utf-16be', { addBOM: true }), []],
    ['Windows-1252', iconv.encode(CLEAN, 'windows-1252'), ['encoding']],
    ['one decomposed accent', CLEAN.replace('ü', 'u\u0308'), []],
    ['NUL in a cell', CLEAN.replace('yes', 'y\0es'), []],
    ['mixed line ends', `${HEADER}\r\n${ROWS[0]}\r${ROWS[1]}\n${ROWS[2]}\r\n${ROWS[3]}`, []],
    ['tabs', CLEAN.replaceAll(',', '\t'), []],
    ['bars', CLEAN.replaceAll(',', ' | '), []],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ','), ['number-marks']],
    ['runs of spaces', CLEAN.replaceAll(',', '   ').replace(/^/gm, ' '), []],
    ['spaces and decimal commas', CLEAN.replaceAll(',', ' ').replaceAll('.', ','), ['number-marks']],
    ['doubled tabs', CLEAN.replaceAll(',', '\t').replace('41\t', '41\t\t'), []],
    ['a space before each quote', CLEAN.replace(/,(yes|no)/g, ', "$1"'), []],
    ['a sep= line', `sep=:\n${CLEAN.replaceAll(',', ':')}`, []],
    ['a title', `Flats, sold and unsold\n\n${CLEAN}`, ['skipped-lines']],
    ['a padded title', `Flats,,,\n,,,\n${CLEAN}`, ['skipped-lines']],
    ['details of the export', `Exported,2024-01-31,,\nRows,4,,\n${CLEAN}`, ['skipped-lines']],
    ['details as wide as the table', `From,2024-01-01,to,2024-01-31\n\n${CLEAN}`, ['skipped-lines']],
    [
      'thousands of comments',
      `${'# one more line about the data\n'.repeat(5000)}${CLEAN}`,
      ['skipped-lines'],
    ],
    ['Markdown', `${HEADER}\n---,---,---,:---:\n${BODY}`.replace(/^|,|$/gm, '|'), ['units-row']],
    ['totals named last', `${CLEAN},230,11.5,Total`, ['totals-row']],
    ['totals without a label', `${CLEAN},230,11.5,\n`, ['totals-row']],
    ['comments', `# made by a, b, c, d\n# "quoted\n${CLEAN}`, ['skipped-lines']],
    ['group headings', `Place,Figures,,Result\n${CLEAN}`, ['skipped-lines']],
    ['a units row', `${HEADER}\n,m2,kCHF,\n${BODY}`, ['units-row']],
    ['a row of questions', `${HEADER}\nWhere?,How large?,How much?,Sold?\n${BODY}`, ['units-row']],
    ['totals and a source', `${CLEAN}Total,230,11.5,\n\nSource: land registry\n`, ['totals-row', 'footnote']],
    ['a subtotal', CLEAN.replace(ROWS[2], `Subtotal,93,3.75,\n${ROWS[2]}`), ['totals-row']],
    ['a repeated header', CLEAN.replace(ROWS[2], `${HEADER}\n${ROWS[2]}`), ['repeated-header']],
    ['empty rows', `\n\n${CLEAN.replaceAll('\n', '\n,,,\n \n')}`, []],
    ['empty columns', CLEAN.replace(/^(.+?),(.+)$/gm, ',$1,,$2,'), []],
    ['a separator after the rows only', `${HEADER}\n${ROWS.join(',\n')},`, []],
    ['a separator after the header only', `${HEADER},\n${BODY}`, []],
    ['padded names', CLEAN.replace(HEADER, ' city , size,rent\u00a0,sold '), []],
  ])('from %s', async (_, content, notices) => {
    const table = await read(content);
    expect(contentOf(table)).toEqual(EXPECTED);
    expect(noticeCodes(table)).toEqual(notices);
    // The preview hands the guesses back as settings.
    const { encoding, delimiter, skipRows, header, decimal } = table.format;
    expect(contentOf(await read(content, { encoding, delimiter, skipRows, header, decimal }))).toEqual(
      EXPECTED,
    );
  });
});

describe('header', () => {
  test.each([
    ['numbers and a class', '5.1,3.5,setosa\n4.9,3,setosa\n6.3,3.3,virginica\n', 3],
    ['a rare first class', `3.1,5.5,odd\n${'1.5,2.5,usual\n'.repeat(8)}`, 9],
    ['labelled messages', 'ham\tgo on\tto you\nspam\twin\tnow\nham\tyes\tto you\n', 3],
    ['numbers only', '1,2,3\n4,1,0\n2,2,1\n', 3],
    ['categories only', 'x,s,p\nx,y,e\nb,s,e\nx,y,p\n', 4],
    ['a missing first cell', '?,3.5,a\n4.9,3,a\n6.3,3.3,b\n', 3],
    ['a title', 'Iris plants\n5.1,3.5,setosa\n4.9,3,setosa\n6.3,3.3,virginica\n', 3],
  ])('is absent with %s', async (_, text, rows) => {
    const table = await read(text);
    expect([names(table), table.rows, table.format.header]).toEqual([
      ['column1', 'column2', 'column3'],
      rows,
      false,
    ]);
    expect(noticeCodes(table)).toContain('no-header');
  });

  test.each([
    ['0,1,2\n5,3,1\n0,1,2\n7,7,0\n', ['0', '1', '2']],
    ['country,2019,2020\nPeru,5,3\nChad,4,3\nFiji,7,7\n', ['country', '2019', '2020']],
    ['#,name,kind\n1,a,x\n2,b,y\n3,c,x\n', ['#', 'name', 'kind']],
    ['colour,shape\nred,round\nblue,flat\nred,flat\n', ['colour', 'shape']],
    ['c;c;c;c_1\n1;2;3;4\n5;6;7;8\n9;9;9;9\n', ['c', 'c_2', 'c_3', 'c_1']],
    ['__proto__,constructor\n1,2\n3,4\n5,6\n', ['__proto__', 'constructor']],
    [',,kind\n1,2,x\n3,4,y\n5,6,x\n', ['column1', 'column2', 'kind']],
    ['a, b\tc\nd, e\t1\nf, g\t2\nh, i\t3\n', ['a, b', 'c']],
    [',column1\n1,2\n3,4\n5,6\n', ['column1_2', 'column1']],
    ['"a" "b"\n"1" 5 "x y"\n"2" 6 "z"\n"3" 7 "z"\n', ['column1', 'a', 'b']],
  ])('is found in %j', async (text, expected) => {
    const table = await read(text);
    expect([names(table), table.rows]).toEqual([expected, 3]);
  });

  test('generated names can be told from others', async () => {
    expect(names(await read(',a\n1,2\n3,4\n')).map(isGeneratedName)).toEqual([true, false]);
  });

  test('follows the settings over the guess', async () => {
    expect((await read(CLEAN, { header: false })).rows).toBe(5);
    expect(names(await read(CLEAN, { skipRows: 1, header: true }))).toEqual(['Zürich', '41', '1.5', 'yes']);
  });
});

describe('quotes', () => {
  test('hold line breaks, separators and quotes, also across chunks', async () => {
    const table = await read(`n,note\n${'1,"a, ""b""\r\nc"\n'.repeat(20_000)}`);
    expect([table.rows, table.columns[1].levels]).toEqual([20_000, ['a, "b"\nc']]);
  });

  test.each([
    ['n,note\n1,"a \\"b\\" c"\n2,d\n', 'a "b" c'],
    ['n\tnote\n1\t"Big" one\n2\td\n', '"Big" one'],
    ['n,note\n1,5" pipe\n2,d\n', '5" pipe'],
  ])('are understood in %j', async (text, cell) => {
    expect(cellsOf((await read(text)).columns[1])).toEqual([cell, 'd']);
  });
});

test('a last row is left out only if all its figures are sums', async () => {
  const rowsOf = async (last, options?) =>
    (await read(`x,y,class\n1,5,0\n2,6,1\n4,7,1\n${last}\n`, options)).rows;
  expect(await rowsOf('7,18,2')).toBe(3);
  expect(await rowsOf('7,18,2', { asIs: true })).toBe(4);
  expect(await rowsOf('7,18,1')).toBe(4);
  expect(await rowsOf('7,,')).toBe(4);
});

test('a level called Average is no totals row', async () => {
  const table = await read(`grade,x,y\n${'Good,1,0\n'.repeat(300)}${'Average,2,1\n'.repeat(25)}`);
  expect(table.rows).toBe(325);
  expect((await read('firm,x,class\nShell,1,Y\nBP,2,N\nTotal,3,Y\n')).rows).toBe(3);
});

test.each([
  ['', {}, /empty/],
  ['\ufeff \n,,\n', {}, /empty/],
  [`${HEADER}\n`, {}, /no rows/],
  [CLEAN, { skipRows: 9 }, /Skip fewer/],
  [CLEAN, { encoding: 'klingon' }, /Set the encoding/],
  [CLEAN, { delimiter: '"' }, /separator must/],
  [`${CLEAN}"Two\nlines",1,2,no\nBern,1,2,5,no\n`, {}, /Line 8 has 5 cells, but the header has 4/],
  [`"Best" flats\n${CLEAN}`, {}, /Line 1 has a quote.*lines above the header/],
  [CLEAN.replace(/.+/g, '"$&"'), {}, /single cell/],
  [`${CLEAN}Bern,1`, {}, /Line 6 has 2 cells/],
  [`${HEADER}\nBern,1\n${BODY}`, {}, /Line 2 has 2 cells/],
  [`a,b\n${'1,2\n'.repeat(50_000)}1,2,3\n`, {}, /Line 50002 has 3 cells/],
  [`${HEADER}\n"Bern,1,2,no\n${BODY}`, {}, /Line 2 .* never closed/],
  [`${CLEAN}"Bern,1,2,no\n"Chur",1,2,no\n`, {}, /Line 6 has a quote/],
])('refusal %# names the cause', async (text, options, message) => {
  await expect(read(text, options)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

describe('under a title block', () => {
  const body = Array.from({ length: 30 }, (_, row) => `Shop ${row},${300 + 7 * row},${900 - 11 * row}`).join(
    '\n',
  );

  test.each([
    [['Name', '2022', '2023']],
    [['Name', '2020', '2015']],
    [['Name', '2024-01-31', '2024-02-29']],
    [['Name', '08:00', '12:00']],
  ])('%j are names', async (header) => {
    const table = await read(`Sales report,,\nPeriod:,all,\n\n${header}\n${body}`);
    expect([names(table), table.rows, table.format.skipRows]).toEqual([header, 30, 3]);
  });
});

test("a survey's further header rows are left out, but not a first answer that is rare", async () => {
  const answers = 'Agree,Campus,Yes\nNeutral,Online,No\nDisagree,Campus,No\n'.repeat(10);
  const table = await read(`Q1,Q2,Q3\nIt was useful,Where?,Again?\nQID1,QID2,QID3\n${answers}`);
  expect([names(table), table.rows, table.columns[0].type]).toEqual([['Q1', 'Q2', 'Q3'], 30, 'ordinal']);
  expect((await read(`Q1,Q2,Q3\nStrongly agree,Abroad,Yes\n${answers}`)).rows).toBe(31);
});

test('so is a row that names the boxes to tick', async () => {
  const answers = '7,Agree,Email,,Yes\n8,Neutral,,Phone,No\n'.repeat(20);
  expect((await read(`ID,Useful?,Contact?,,Again?\n,Response,Email,Phone,Response\n${answers}`)).rows).toBe(
    40,
  );
});

test.each([
  ['\t', 'x', '"Big" Al', '"Big" Al'],
  ['|', 'x', '"Big Al', '"Big Al'],
  [',', '"x"', '"5\\" disk"', '5" disk'],
])('quoting that first shows late, with %j, reads as it would early', async (mark, usual, odd, cell) => {
  for (const before of [5, 500, 12_000]) {
    const table = await read(
      `a${mark}b\n${`1${mark}${usual}\n`.repeat(before)}2${mark}${odd}\n3${mark}${usual}\n`,
    );
    expect(cellsOf(table.columns[1]).slice(before - 1)).toEqual(['x', cell, 'x']);
  }
});

describe('ragged rows', () => {
  const RAGGED = `${HEADER}\n${ROWS[0]}\nBern,1\n${ROWS[1]}\nBern,1,2,5,no\n${ROWS[2]}\n${ROWS[3]}`;

  test('can be left out, as the error offers', async () => {
    await expect(read(RAGGED)).rejects.toMatchObject({
      message: expect.stringMatching(/^Line 3 .*2 such rows among 6/),
      options: ['skipRagged'],
    });
    const table = await read(RAGGED, { skipRagged: true });
    expect(contentOf(table)).toEqual(EXPECTED);
    expect(table.notices).toMatchObject([{ level: 'warning', message: expect.stringContaining('2 rows') }]);
  });

  test('point to the layout where they are many', async () => {
    await expect(
      read(`${CLEAN}${'Bern,1,2,no\nBern,1,2,no\nBern,1,2,5,no\n'.repeat(20)}`),
    ).rejects.toMatchObject({
      options: ['delimiter', 'skipRows'],
    });
  });
});
