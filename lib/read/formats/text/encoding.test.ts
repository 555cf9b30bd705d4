import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { cellsOf, noticeCodes, read } from '../../fixtures/files';

const tableOf = (words, before = 0) =>
  `n;word\n${'1;plain\n'.repeat(before)}${Array.from({ length: 40 }, (_, row) => `${row};${words[row % words.length]}\n`).join('')}`;

test.each([
  ['windows-1252', ['Größe', 'gekündigt', 'München'], 0],
  ['windows-1252', ['São Paulo', 'Não', 'Situação'], 0],
  ['windows-1252', ['Résilié', 'Décédé'], 20_000],
  ['windows-1251', ['Москва', 'Новосибирск', 'проверка'], 0],
  ['shift_jis', ['東京です', 'おおさか', 'なごやの店'], 0],
])('%s is found from %j, after %i plain rows', async (encoding, words, before) => {
  const table = await read(iconv.encode(tableOf(words, before), encoding));
  expect(cellsOf(table.columns[1]).slice(before, before + words.length)).toEqual(words);
  expect(table.format.encoding).toBe(encoding);
  expect(words[0]).toContain(table.format.encodingExample);
  expect(table.notices).toMatchObject([{ code: 'encoding', options: ['encoding'] }]);
});

test.each(['\x1b[0m', '\x1b$B', 'de la que en el'])(
  'valid UTF-8 is read as such beside %j',
  async (other) => {
    const table = await read(`n,word\n1,süß ${other}\n${`2,${other}\n`.repeat(50)}`);
    expect([table.format.encoding, table.head[0][1], noticeCodes(table)]).toEqual([
      'utf-8',
      `süß ${other}`,
      [],
    ]);
  },
);

test('bytes that do not fit the chosen encoding are reported with their line', async () => {
  const table = await read(iconv.encode(tableOf(['Köln'], 3), 'windows-1252'), { encoding: 'utf-8' });
  expect(table.notices).toMatchObject([{ level: 'warning', message: expect.stringMatching(/^Line 5 /) }]);
});
