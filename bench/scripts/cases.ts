// The tables that generated scripts are run on: some of the corpus, and messy ones made here.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnalysisOptions } from '@/lib/analysis/options';
import { SCRIPTED_ALGORITHMS } from '@/lib/analysis/script/models';
import { createRandom } from '@/lib/core/random';
import { peersPython } from '../support/peers';
import { readManifest } from '../support/reference';

export interface Case {
  name: string;
  file: string;
  options: AnalysisOptions;
  algorithms: string[];
  tuned?: boolean;
}

type Customer = ReturnType<typeof customers>[number];

const HOSTILE = '"""); raise SystemExit("ran") # \\ {x} \u202e';
const SIZES = ['low', 'medium', 'high'];
const MONTHS = ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August'];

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
    'utf-16.txt': Buffer.from(`\ufeff${delimited([HEAD, ...all.map(plain)], '\t')}`, 'utf16le'),
    'no-header.txt': all
      .map((c) => `${c.income.toFixed(1)}   ${c.balance.toFixed(1)} ${c.size}  ${c.left}\n`)
      .join(''),
    'hostile.csv': delimited([
      [HOSTILE, '__proto__', 'same', 'same', 'two\nlines', 'left'],
      ...all.map((c) => [...plain(c).slice(0, 4), c.town + HOSTILE, c.left + HOSTILE]),
    ]),
    'people.csv': withColumn('patient_id', (c) => c.person),
    'months.csv': withColumn('month', (c) => MONTHS[(c.row * 3) % MONTHS.length]),
    'amounts.csv': withColumn('risk', (c) => c.risk.toFixed(2)),
    'copies.csv': delimited([
      [...HEAD, 'batch'],
      ...[...all, ...all].map((c, i) => [...plain(c), `b${i >> 1}`]),
    ]),
  };
}

export function makeCases(folder: string): Case[] {
  for (const [name, content] of Object.entries(messyFiles())) writeFileSync(join(folder, name), content);
  const convert =
    't = pandas.read_csv("clean.csv", parse_dates=["date"]); t.to_parquet("table.parquet"); t.to_excel("table.xlsx", index=False, startrow=2)';
  execFileSync(peersPython(), ['-c', `import pandas; ${convert}`], { cwd: folder });

  const manifest = readManifest();
  const corpus = (id: string, algorithms: string[], options: AnalysisOptions = {}, tuned = false): Case[] =>
    manifest
      .filter((entry) => entry.id === id)
      .map(({ file, target }) => ({ name: id, file, options: { target, ...options }, algorithms, tuned }));
  const made = (file: string, options: AnalysisOptions = {}, algorithm = 'logistic-regression'): Case => ({
    name: [file, ...Object.keys(options)].join(' '),
    file: join(folder, file),
    options: { target: 'left', ...options },
    algorithms: [algorithm],
  });
  return [
    ...corpus('credit-g', SCRIPTED_ALGORITHMS),
    ...corpus('colic', SCRIPTED_ALGORITHMS, {}, true),
    ...corpus('soybean', ['svm', 'gradient-boosting'], { metric: 'balanced-accuracy' }),
    ...corpus('penguins', ['knn', 'svm'], { metric: 'auc' }),
    ...corpus('stroke', ['svm', 'logistic-regression']),
    ...['german.csv', 'utf-16.txt', 'hostile.csv', 'table.xlsx', 'table.parquet', 'people.csv'].map((file) =>
      made(file),
    ),
    made('typed.csv', { missing: ['-999'] }),
    made('no-header.txt', { target: 'column4' }),
    made('clean.csv', { time: 'date', metric: 'auc' }, 'svm'),
    made('clean.csv', { foldColumn: 'town' }),
    made('clean.csv', { asIs: true }),
    made('people.csv', { time: 'date' }),
    made('months.csv', { time: 'month', types: [{ name: 'month', type: 'ordinal', levels: MONTHS }] }),
    made('amounts.csv', { target: 'risk', targetBins: 3, ignore: ['left'] }),
    made('copies.csv', { ignore: ['batch'], sameSubjects: true }, 'random-forest'),
    made('copies.csv', { group: 'batch' }, 'random-forest'),
  ];
}
