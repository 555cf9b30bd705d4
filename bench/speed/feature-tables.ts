// Tables that call on the text features and on the subject check.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, type Random } from '@/lib/core/random';
import { toCsv } from '@/lib/table/write-csv';
import type { TableFile } from '../support/reference';

const WORDS = 20_000;
const VISITS = 8;

function write(folder: string, id: string, rows: unknown[][]): TableFile {
  const file = join(folder, `${id}.csv`);
  writeFileSync(file, toCsv(rows));
  return { id, file, format: 'csv', target: 'class', ignore: [], missing: [] };
}

const numbers = (random: Random, count: number) => Array.from({ length: count }, random.normal);
const names = (count: number) => Array.from({ length: count }, (_, j) => `x${j + 1}`);

/** Thirty words a row, as common as Zipf's law has them. One in ten leans to the row's class. */
export function generateReviews(folder: string, rows: number, seed: number): TableFile {
  const random = createRandom(seed, 'reviews');
  const letter = () => String.fromCharCode(97 + random.below(26));
  const words = Array.from({ length: WORDS }, () =>
    Array.from({ length: 3 + random.below(6) }, letter).join(''),
  );
  const row = () => {
    const values = numbers(random, 5);
    const label = Number(values[0] + 2 * random.normal() > 0);
    const word = () => {
      const rank = Math.floor(WORDS ** random.fraction()) - 1;
      return words[random.fraction() < 0.1 ? (rank & ~1) + label : rank];
    };
    return [
      Array.from({ length: 30 }, word).join(' '),
      ...values.map((value) => value.toFixed(2)),
      `kind${label}`,
    ];
  };
  return write(folder, `reviews-${rows}`, [
    ['review', ...names(5), 'class'],
    ...Array.from({ length: rows }, row),
  ]);
}

/** Each subject has eight like rows and one class, under a name that does not give it away. */
export function generateVisits(folder: string, rows: number, seed: number): TableFile {
  const random = createRandom(seed, 'visits');
  const subjects = Array.from({ length: Math.ceil(rows / VISITS) }, (_, subject) => {
    const own = numbers(random, 15);
    const label = own[0] + own[1] * own[2] + random.normal() > 0 ? 'yes' : 'no';
    const visit = () => [
      `R${subject}`,
      ...own.map((value) => (value + random.normal() / 10).toFixed(2)),
      label,
    ];
    return Array.from({ length: VISITS }, visit);
  });
  return write(folder, `visits-${rows}`, [
    ['ref', ...names(15), 'class'],
    ...random.shuffle(subjects.flat()),
  ]);
}
