// The tables that generated scripts are run on: some of the corpus, and messy ones made here.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import { createRandom } from '@/lib/core/random';
import { peersPython } from '../support/peers';
import { readManifest } from '../support/reference';

export interface Case {
  name: string;
  file: string;
  /** For the command line. */
  flags: string[];
  algorithms: string[];
}

type Customer = ReturnType<typeof customers>[number];

const HOSTILE = '"""); raise SystemExit("ran") # \\ {x} \u202e';
const SIZES = ['low', 'medium', 'high'];

/** Every column bears on the class, so that a script that misreads one predicts differently. */
function customers(count: number) {
  const random = createRandom(1, 'customers');
  const temperaments = Array.from({ length: 60 }, random.normal);
  return Array.from({ length: count }, (_, row) => {
    const [income, balance, day] = [random.normal(), random.normal(), random.below(700)];
    const [size, town, person] = [random.below(3), random.below(4), random.below(temperaments.length)];
    const risk =
      income -
      balance +
      day / 250 +
      size +
      [0, 2, -1, 1][town] +
      temperaments[person] / 2 +
      random.normal() / 2;
    return {
      row,
      income: 4000 + 1200 * income,
      balance: 900 * balance,
      date: new Date(Date.UTC(2022, 0, 1 + day)),
      size: SIZES[size],
      town: ['Zürich', 'Köln', 'São Paulo', 'Malmö'][town],
      person: `P${person}`,
      risk,
      left: risk > 3 ? 'yes' : 'no',
    };
  });
}

const quoted = (cell: string | number) => `"${String(cell).replaceAll('"', '""')}"`;
const delimited = (rows: (string | number)[][], separator = ',') =>
  rows.map((row) => `${row.map(quoted).join(separator)}\r\n`).join('');
const money = (value: number, locale: string) =>
  value.toLocaleString(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const isoDay = ({ date }: Customer) => date.toISOString().slice(0, 10);
const HEAD = ['income', 'balance', 'date', 'size', 'town', 'left'];
const plain = (c: Customer) => [c.income.toFixed(1), c.balance.toFixed(1), isoDay(c), c.size, c.town, c.left];

function messyFiles(): Record<string, string | Buffer> {
  const all = customers(600);
  const withColumn = (name: string, cell: (c: Customer) => string | number) =>
    delimited([[...HEAD, name], ...all.map((c) => [...plain(c), cell(c)])]);
  const withDates = (name: string, count: (time: number) => number) =>
    delimited([HEAD.with(2, name), ...all.map((c) => plain(c).with(2, String(count(c.date.getTime()))))]);
  const german = all.map((c) => [
    c.row % 17 ? money(c.income, 'de') : '-',
    money(c.balance, 'de'),
    c.date.toLocaleDateString('de', { dateStyle: 'medium', timeZone: 'UTC' }),
    c.size,
    c.town,
    c.left,
  ]);
  const typed = all.map((c) => [
    c.row % 23 ? `$${money(c.income, 'en')}` : '-999',
    c.balance < 0 ? `(${money(-c.balance, 'en')})` : money(c.balance, 'en'),
    c.date.toLocaleDateString('en-US', { timeZone: 'UTC' }),
    c.row % 9 ? c.size : c.size.toUpperCase(),
    c.row % 7 ? c.town : ` ${c.town.toLowerCase()}`,
    c.row % 31 ? (c.row % 11 ? c.left : c.left.toUpperCase()) : '',
  ]);
  return {
    'clean.csv': delimited([HEAD, ...all.map(plain)]),
    'german.csv': Buffer.from(
      `Kunden 2023\r\n\r\n${delimited([HEAD, ...german], ';')}Quelle: unser Vertrieb\r\n`,
      'latin1',
    ),
    'typed.csv': `\ufeff${delimited([HEAD.map((name) => ` ${name} `), ...typed])}`,
    'no-header.txt': all
      .map((c) => `${c.income.toFixed(1)}   ${c.balance.toFixed(1)} ${c.size}  ${c.left}\n`)
      .join(''),
    'hostile.csv': delimited([
      [HOSTILE, '__proto__', 'fold_1', 'fold_1', '=two\nlines', 'left'],
      ...all.map((c) => [...plain(c).slice(0, 4), `=${c.town}${HOSTILE}`, `@${c.left}${HOSTILE}`]),
    ]),
    'serial-dates.csv': withDates('order_date', (time) => time / 86_400_000 + 25_569),
    'epoch-dates.csv': withDates('created_at', (time) => time / 1000),
    'integers.arff':
      '@relation r\n@attribute income integer\n@attribute balance integer\n@attribute left {no,yes}\n@data\n' +
      all.map((c) => `${Math.round(c.income)},${Math.round(c.balance)},${c.left}\n`).join(''),
    'people.csv': withColumn('patient_id', (c) => c.person),
    'amounts.csv': withColumn('risk', (c) => c.risk.toFixed(2)),
    'copies.csv': delimited([
      [...HEAD, 'batch'],
      ...[...all, ...all].map((c, i) => [...plain(c), `b${i >> 1}`]),
    ]),
  };
}

const CONVERT = `import pandas
t = pandas.read_csv("clean.csv", parse_dates=["date"])
t.to_excel("table.xlsx", index=False, startrow=2)
t.assign(date=t.date - t.date.min()).rename(columns={"date": "waited"}).to_parquet("durations.parquet")`;

/** The `quick` case needs no more than scikit-learn and pandas. */
export function makeCases(folder: string, quick: boolean): Case[] {
  for (const [name, content] of Object.entries(messyFiles())) writeFileSync(join(folder, name), content);
  const made = (file: string, flags = '', algorithm = 'logistic-regression'): Case => ({
    name: `${file} ${flags}`.trim(),
    file: join(folder, file),
    flags: `${flags.includes('--target ') ? '' : '--target left'} ${flags}`.trim().split(' '),
    algorithms: [algorithm],
  });
  const serialDates = made('serial-dates.csv', '--metric balanced-accuracy');
  if (quick) return [serialDates];

  writeFileSync(join(folder, 'large.csv'), delimited([HEAD, ...customers(60_000).map(plain)]));
  execFileSync(peersPython(), ['-c', CONVERT], { cwd: folder });
  const manifest = readManifest();
  const corpus = (id: string, algorithms: string[], ...flags: string[]): Case[] =>
    manifest
      .filter((entry) => entry.id === id)
      .map(({ file, target }) => ({
        name: [id, ...flags].join(' '),
        file,
        flags: ['--target', target, ...flags],
        algorithms,
      }));
  return [
    ...corpus('credit-g', SCRIPTED_ALGORITHMS),
    ...corpus('colic', ['svm', 'knn', 'gradient-boosting'], '--tune'),
    ...corpus('soybean', ['svm'], '--metric', 'balanced-accuracy'),
    ...corpus('penguins', ['knn', 'svm'], '--metric', 'auc'),
    ...corpus('stroke', ['logistic-regression']),
    serialDates,
    ...[
      'epoch-dates.csv',
      'durations.parquet',
      'integers.arff',
      'german.csv',
      'hostile.csv',
      'table.xlsx',
    ].map((file) => made(file)),
    made('typed.csv', '--missing -999 --metric log-loss'),
    made('no-header.txt', '--target column4'),
    made('clean.csv', '--time date --metric auc', 'svm'),
    made('clean.csv', '--fold-column town'),
    made('people.csv', '--group patient_id --time date --metric log-loss'),
    made('amounts.csv', '--target risk --target-bins 3 --ignore left --metric log-loss', 'svm'),
    made('copies.csv', '--group batch', 'random-forest'),
    made('large.csv', '', 'knn'),
  ];
}
