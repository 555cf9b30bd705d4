import { MEASURES } from '@/lib/measures/registry';
import { importedIn } from '@/lib/recommend/imported';
import { ALGORITHM_SETS, winnersOf } from '@/lib/recommend/performance';
import { IMPORTED_FIELDS, type CorpusDataset } from '@/lib/recommend/types';
import { toCsv } from '@/lib/table/write-csv';

type CsvColumn = [header: string, of: (dataset: CorpusDataset) => unknown];

const FACTS = [
  'id',
  'title',
  'family',
  'origin',
  'licence',
  'url',
  'target',
  'group',
  'rows',
  'rowsUsed',
] as const;

/** A row for each dataset: where it is from, its meta-features, and every result. What is undefined stays empty. */
export function metaDatasetCsv(corpus: readonly CorpusDataset[]): string {
  const scoreColumns = (kind: 'results' | 'tuned') =>
    ALGORITHM_SETS.all
      .filter((id) => corpus.some((dataset) => id in dataset[kind]))
      .flatMap((id) =>
        IMPORTED_FIELDS.map((score): CsvColumn => [
          `${id}${kind === 'tuned' ? '.tuned' : ''}.${score}`,
          (dataset) => dataset[kind][id]?.[score],
        ]),
      );
  const columns: CsvColumn[] = [
    ...FACTS.map((fact): CsvColumn => [fact, (dataset) => dataset[fact]]),
    ['tags', ({ tags }) => tags.join(' ')],
    ['winners', (dataset) => winnersOf(dataset, ALGORITHM_SETS.all).join(' ')],
    ...MEASURES.map(({ id }): CsvColumn => [id, ({ metaFeatures }) => metaFeatures[id]]),
    ...scoreColumns('results'),
    ...scoreColumns('tuned'),
    ...importedIn(corpus).flatMap((id) =>
      IMPORTED_FIELDS.map((score): CsvColumn => [
        `${id}.${score}`,
        ({ imported }) => imported?.[id]?.[score],
      ]),
    ),
  ];
  return toCsv([
    columns.map(([header]) => header),
    ...corpus.map((dataset) => columns.map(([, of]) => of(dataset) ?? null)),
  ]);
}
