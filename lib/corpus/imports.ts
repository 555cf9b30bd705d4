// Reads an outside algorithm's scores: a row for each dataset and algorithm. A file is taken whole or not at all.
import { InputError } from '@/lib/core/errors';
import { quote, quoteAll, quoteSome } from '@/lib/core/wording';
import { openGrid } from '@/lib/read/formats/open';
import { IMPORTED_FIELDS, type ImportedScores } from '@/lib/recommend/types';
import type { Source } from '@/lib/table/types';

const LONGEST_NAME = 40;
const MOST_ROWS = 20_000;
const SHARES = IMPORTED_FIELDS.filter((field) => field !== 'seconds');

export interface ImportedAlgorithm {
  name: string;
  scores: (ImportedScores & { corpusId: string })[];
}

export interface KnownDataset {
  id: string;
  title: string;
}

const refuse = (message: string) => new InputError('bad-scores', `${message} Nothing was imported.`);
const folded = (text: string) => text.normalize('NFC').trim().toLowerCase();
const bare = (header: string) => header.toLowerCase().replace(/[^a-z0-9]/g, '');
const stemOf = (name: string) => name.replace(/(\.[a-z]{1,7})?(\.gz)?$/i, '');

/** By id, else by title, else by a file's name without its ending. */
function datasetFinder(known: readonly KnownDataset[]) {
  const ways: ((dataset: KnownDataset) => string)[] = [
    ({ id }) => id,
    ({ title }) => title,
    ({ title }) => stemOf(title),
  ];
  const spellings = ways.map((nameOf) => known.map((dataset) => folded(nameOf(dataset))));
  return (name: string): string | undefined => {
    const wanted = folded(name);
    const spelled = spellings.find((names) => names.includes(wanted));
    const found = known.filter((_, index) => spelled?.[index] === wanted);
    if (found.length > 1)
      throw refuse(`${found.length} datasets are called ${quote(name)}. Name one by its id.`);
    return found[0]?.id;
  };
}

/** A column of scores is in percent if it says so, or if most of its values are above 1. */
function numbersOf(cells: string[], header: string, isShare: boolean, datasets: string[]): (number | null)[] {
  const values = cells.map((cell, row) => {
    if (/^(|na|n\/a|nan|-)$/i.test(cell)) return null;
    const digits = /^(\d*[.,]?\d+(?:e[+-]?\d+)?) ?%?$/i.exec(cell)?.[1];
    const value = Number(digits?.replace(',', '.'));
    if (Number.isFinite(value)) return value;
    throw refuse(
      `${quote(header)} for ${quote(datasets[row])} is ${quote(cell)}, which is not a number from 0 up.`,
    );
  });
  if (!isShare) return values;
  const given = values.filter((value) => value !== null);
  const inPercent = header.includes('%') || 2 * given.filter((value) => value > 1).length > given.length;
  return values.map((value, row) => {
    if (value === null) return null;
    const share = inPercent || cells[row].endsWith('%') ? value / 100 : value;
    const isMixed =
      inPercent && !header.includes('%') && !cells[row].endsWith('%') && value > 0 && value <= 1;
    // Rounded as the corpus's own are, so that equal scores tie.
    if (share <= 1 && !isMixed) return Number(share.toFixed(5));
    throw refuse(
      `${quote(header)} for ${quote(datasets[row])} is ${quote(cells[row])}. Give all its scores from 0 to 1, or all in percent.`,
    );
  });
}

/** Without an `algorithm` column, the file's name is the algorithm's. A row without a score is passed over. */
export async function readImport(
  source: Source,
  known: readonly KnownDataset[],
): Promise<ImportedAlgorithm[]> {
  const grid = await openGrid(source, { header: true });
  const rows: string[][] = [];
  for await (const batch of grid.rows()) {
    for (const row of batch)
      if (rows.push(row) > MOST_ROWS) throw refuse('The file has too many rows for a list of scores.');
  }
  const find = (name: string) => grid.names.findIndex((header) => bare(header) === bare(name));
  const cellsOf = (name: string) => rows.map((row) => (row[find(name)] ?? '').trim());
  if (find('dataset') < 0 || SHARES.every((field) => find(field) < 0)) {
    throw refuse(
      `The file needs a column "dataset" and at least one of ${quoteAll(SHARES, 'or')}. It has ${quoteSome(grid.names)}.`,
    );
  }
  const datasets = cellsOf('dataset');
  const algorithms = find('algorithm') < 0 ? rows.map(() => stemOf(source.name)) : cellsOf('algorithm');
  const columns = IMPORTED_FIELDS.map((field) =>
    numbersOf(cellsOf(field), grid.names[find(field)] ?? '', field !== 'seconds', datasets),
  );

  const [idOf, unknown, found] = [
    datasetFinder(known),
    new Set<string>(),
    new Map<string, ImportedAlgorithm>(),
  ];
  rows.forEach((_, row) => {
    const scores = Object.fromEntries(
      IMPORTED_FIELDS.map((field, j) => [field, columns[j][row]]),
    ) as ImportedScores;
    if (SHARES.every((field) => scores[field] === null)) return;
    const [name, corpusId] = [algorithms[row], idOf(datasets[row])];
    if (!name || [...name].length > LONGEST_NAME || /[\p{Cc}\p{Cs}]/u.test(name))
      throw refuse(
        `The algorithm for ${quote(datasets[row])} needs a name of 1 to ${LONGEST_NAME} characters, on one line.`,
      );
    if (corpusId === undefined) return unknown.add(datasets[row]);
    const algorithm = found.get(folded(name)) ?? { name, scores: [] };
    if (algorithm.scores.some((other) => other.corpusId === corpusId))
      throw refuse(`${quote(name)} has two rows for ${quote(datasets[row])}.`);
    found.set(folded(name), algorithm);
    algorithm.scores.push({ corpusId, ...scores });
  });
  if (unknown.size > 0)
    throw refuse(
      `Your corpus has no dataset called ${quoteAll([...unknown], 'or')}. The template lists them all.`,
    );
  if (found.size === 0) throw refuse('The file holds no score.');
  return [...found.values()];
}
