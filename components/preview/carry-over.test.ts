import { expect, test } from 'vitest';
import { read, workbook } from '@/lib/read/fixtures/files';
import { previewTable } from '@/lib/holdout/preview';
import { carryOver } from './carry-over';

const rows = Array.from({ length: 30 }, (_, row) => [
  ['klein', 'groß', 'offen'][row % 3],
  row,
  row % 2 ? 'süß' : 'sauer',
]);
const FILE = ['Größe,auc,Würze', ...rows].join('\n');
const look = async (options, file = FILE) => previewTable(await read(file, options), options);

test('choices follow their columns and levels through a change of encoding', async () => {
  const garbled = (text) => Buffer.from(text).toString('latin1').replace('\x9f', 'Ÿ');
  const chosen = (spell) => ({
    target: spell('Würze'),
    positiveClass: spell('süß'),
    keep: [spell('Größe')],
    ignore: ['auc'],
    types: [{ name: spell('Größe'), type: 'ordinal', levels: ['klein', spell('groß'), 'offen'] }],
    optionOfTheFuture: [spell('Größe')],
    seed: 4,
  });
  const { options, cleared } = carryOver(
    chosen(garbled),
    await look({ encoding: 'windows-1252' }),
    await look({}),
  );
  expect([options, cleared]).toEqual([chosen(String), []]);
  expect((await look(options)).error).toBeNull();
});

test('an order loses a level that becomes missing, and is cleared when one appears', async () => {
  const ordered = (...levels) => ({ types: [{ name: 'Größe', type: 'ordinal', levels }] });
  const [all, fewer] = [await look({}), await look({ missing: ['offen'] })];
  expect(carryOver(ordered('klein', 'offen', 'groß'), all, fewer).options).toEqual(ordered('klein', 'groß'));
  expect(carryOver(ordered('klein', 'groß'), fewer, all)).toEqual({
    options: { types: [] },
    cleared: ['the order of "Größe"'],
  });
});

test('a cut is cleared when its column stops being numbers', async () => {
  const words = await look({}, FILE.replace(/,\d+,/g, ',many,'));
  const { options, cleared } = carryOver(
    { target: 'auc', targetBins: 2, positiveClass: '0 to 14' },
    await look({}),
    words,
  );
  expect([options, cleared]).toEqual([{ target: 'auc' }, ['the cut of "auc"', 'the positive class']]);
});

test('on another sheet only names count, and a setting that is spelled like a column stays', async () => {
  const book = workbook([
    ['one', [['size', 'auc', 'taste'], ...rows]],
    ['two', [['size', 'price', 'taste'], ...rows]],
  ]);
  const [one, two] = [await look({ sheet: 'one' }, book), await look({ sheet: 'two' }, book)];
  expect(carryOver({ target: 'taste', ignore: ['auc'], metric: 'auc' }, one, two)).toEqual({
    options: { target: 'taste', metric: 'auc' },
    cleared: ['the role of "auc"'],
  });
});
