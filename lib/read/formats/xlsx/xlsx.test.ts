import { expect, test } from 'vitest';
import { cellsOf, contentOf, noticeCodes, read, workbook } from '../../fixtures/files';
import { refusal } from '../../fixtures/refusal';

const data = [
  ['Report'],
  [],
  [null, 'day', 'dose', 'ill'],
  [null, { serial: 25_570 }, 1.234, true],
  [null, { serial: 25_571.5 }, 0.1 + 0.2, false],
];
const book = workbook([
  [
    'Cover',
    [
      ['a', 'b'],
      [1, 2],
    ],
  ],
  ['Data', data],
]);

test('reads the largest sheet and says so', async () => {
  const table = await read(book);
  expect(contentOf(table)).toEqual([
    { name: 'day', type: 'date', cells: [1, 2.5] },
    { name: 'dose', type: 'numeric', cells: [1.234, 0.3] },
    { name: 'ill', type: 'nominal', cells: ['TRUE', 'FALSE'] },
  ]);
  expect(table.format).toMatchObject({
    kind: 'xlsx',
    sheet: 'Data',
    sheets: ['Cover', 'Data'],
    skipRows: 2,
  });
  expect(noticeCodes(table)).toContain('sheet');
});

test('reads the chosen sheet', async () => {
  expect((await read(book, { sheet: 'Cover' })).head).toEqual([['1', '2']]);
  await expect(read(book, { sheet: 'Other' })).rejects.toMatchObject(refusal(/"Cover", "Data"/));
});

test('a stored number is never read as thousands', async () => {
  const table = await read(
    workbook([
      [
        'Data',
        [
          ['a', 'b'],
          [1.234, '2,5'],
        ],
      ],
    ]),
    { decimal: ',' },
  );
  expect(table.columns.map(cellsOf)).toEqual([[1.234], [2.5]]);
});

test('an error cell of a workbook is missing, and counted', async () => {
  const rows = [
    '<row r="1"><c r="A1" t="inlineStr"><is><t>ratio</t></is></c><c r="B1" t="inlineStr"><is><t>size</t></is></c></row>',
    '<row r="2"><c r="A2"><v>0.5</v></c><c r="B2"><v>4</v></c></row>',
    '<row r="3"><c r="A3" t="e"><v>#DIV/0!</v></c><c r="B3"><v>7</v></c></row>',
  ];
  const table = await read(workbook([['Data', rows.join('')]]));
  expect(table.columns[0]).toMatchObject({ name: 'ratio', type: 'numeric', missing: 1 });
  expect(table.notices).toContainEqual(
    expect.objectContaining({ code: 'error-cells', message: expect.stringContaining('has 1.') }),
  );
});

const SMALL = [
  ['a', 'y'],
  [1, 'p'],
  [2, 'q'],
];
const columnOf = async (cells, options?) =>
  cellsOf(
    (await read(workbook([['Data', [['x', 'y'], ...cells.map((cell) => [cell, 'p'])]]], options))).columns[0],
  );

test("text cells follow their column's marks, and stored numbers do not", async () => {
  expect(await columnOf(['4.177,45', '1.910', 2.345, 0.5])).toEqual([4177.45, 1910, 2.345, 0.5]);
  expect(await columnOf(['1.910', 0.5])).toEqual([1.91, 0.5]);
});

test.each([
  ['[h]:mm:ss', 1.5, 36],
  ['h:mm AM/PM', 0.75, 18],
  ['mm:ss.0', 90 / 86_400, 0.025],
  ['yyyymmdd', 25_571, 2],
  ['[$-409]mmm\\-yy;@', 25_569, 0],
  ['[Red]0.0 &quot;days&quot;', 25_571, 25_571],
  ['0.00E+00', 25_571, 25_571],
])('a number in the format %s', async (format, serial, value) => {
  expect(await columnOf([{ serial }], { format })).toEqual([value]);
});

test.each(['1', 'true'])('dates count from 1904 where date1904 is %s', async (date1904) => {
  // 2020-01-01, as openpyxl stores it.
  expect(await columnOf([{ serial: 42_369 }], { date1904 })).toEqual([18_262]);
});

test('hidden sheets and charts are passed over, wherever the workbook lies in its archive', async () => {
  const sheets = [
    ['Chart', [], { type: 'chartsheet' }],
    ['Old', [...SMALL, ...SMALL], { state: 'hidden' }],
    ['Data', SMALL],
  ];
  const table = await read(workbook(sheets, { folder: 'book/inner' }));
  expect([table.format.sheet, table.format.sheets, table.rows]).toEqual(['Data', ['Old', 'Data'], 2]);
  expect(table.notices[0].message).toContain('the hidden "Old"');
  expect((await read(workbook(sheets), { sheet: 'Old' })).rows).toBe(4);
});

test('a merged range holds its value in every row, but a title stays a title', async () => {
  const rows = [['Trees'], ['kind', 'x', 'z'], ['oak', 1, 5], [null, 2, null], ['ash', 3, 7], [null, 4, 8]];
  const table = await read(workbook([['Data', rows, { merged: ['A1:C1', 'A3:A4', 'A5:A6', 'B4:C4'] }]]));
  expect(table.columns.map(cellsOf)).toEqual([
    ['oak', 'oak', 'ash', 'ash'],
    [1, 2, 3, 4],
    [5, 2, 7, 8],
  ]);
});

test('cells need no addresses, and texts keep every character', async () => {
  const text = '<r><t>a_x000A_&#128512;</t></r><r><t><![CDATA[<b>]]></t></r><rPh><t>no</t></rPh>';
  const row = `<x:row><x:c><x:v>1</x:v></x:c><c/><c t="inlineStr"><is>${text}</is></c></x:row>`;
  const table = await read(workbook([['Data', row.repeat(2)]]), { header: false });
  expect(table.head[1]).toEqual(['1', 'a\n😀<b>']);
});

test('cells far from the table are left out', async () => {
  const row = (number) =>
    `<row r="${number}"><c><v>${number % 7}</v></c><c><v>5</v></c>${number === 9 ? '<c r="XFD9"><v>1</v></c>' : ''}</row>`;
  const rows = Array.from({ length: 40 }, (_, index) => row(index + 1)).join('');
  const table = await read(
    workbook([['Data', `${rows}<row r="1048576"><c r="B1048576"><v>1</v></c></row>`]]),
  );
  expect([table.rows, table.columns.length]).toEqual([40, 2]);
  expect(table.notices[0].message).toBe('Left out 2 cells away from the table (B1048576, column XFD).');
});
