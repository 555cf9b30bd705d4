// Which datasets one table's ranking may learn from.
import { InputError } from '@/lib/core/errors';
import { once } from '@/lib/core/memo';
import { countOf } from '@/lib/core/wording';
import type { Problem, Table } from '@/lib/table/types';
import { findInCorpus } from './fingerprint';
import type { Knowledge } from './knowledge';
import { shareRows, sketchOf } from './sketch';
import type { CorpusDataset } from './types';

const FEWEST_TEACHERS = 5;

/** Where a problem's rows come from, which is how a user's own entries are recognised. */
export interface Origin {
  table: Table;
  datasetId?: string;
}

interface Teachers {
  datasets: CorpusDataset[];
  /** The table's own entry, a shipped one first. */
  match: CorpusDataset | null;
  note: string | null;
}

/** Never the table's own entry or that entry's relatives. */
export function teachersFor({ datasets, source }: Knowledge, problem: Problem, origin?: Origin): Teachers {
  const sketch = once(() => origin && sketchOf(origin.table));
  const isOwnEntry = ({ own }: CorpusDataset) => {
    const asked = own && sketch();
    return (
      asked &&
      (shareRows(own.sketch, asked) || (own.datasetId !== undefined && own.datasetId === origin?.datasetId))
    );
  };
  const matches = [findInCorpus(problem, datasets) ?? [], datasets.filter(isOwnEntry)].flat();
  const others = datasets.filter(({ family }) => !matches.some((match) => match.family === family));
  const match = matches.at(0) ?? null;
  const tooFew = (count: number, whose: string) =>
    `${whose} has ${countOf(count, 'dataset')} besides this table and its relatives, and a ranking takes at least ${FEWEST_TEACHERS}`;
  if (others.length < FEWEST_TEACHERS)
    throw new InputError('too-few-datasets', `${tooFew(others.length, 'The corpus')}. Add more.`);
  if (source !== 'mine') return { datasets: others, match, note: null };
  const own = others.filter((dataset) => dataset.own);
  return own.length >= FEWEST_TEACHERS
    ? { datasets: own, match, note: null }
    : {
        datasets: others,
        match,
        note: `${tooFew(own.length, 'Your corpus')}, so the shipped datasets were used too.`,
      };
}
