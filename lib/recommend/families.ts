import { shareRows } from './sketch';
import type { CorpusDataset } from './types';

function areRelated(a: CorpusDataset, b: CorpusDataset): boolean {
  if (a.own && b.own && shareRows(a.own.sketch, b.own.sketch)) return true;
  return (
    a.rows === b.rows &&
    2 * a.fingerprint.filter((hash) => b.fingerprint.includes(hash)).length > a.fingerprint.length
  );
}

/** Appends a user's tables to a corpus. One that shares rows with others joins their family, so none is held out alone. */
export function withOwnTables<Dataset extends CorpusDataset>(
  corpus: readonly Dataset[],
  added: readonly Dataset[],
): Dataset[] {
  let all = [...corpus];
  for (const dataset of added) {
    const families = [...all.filter((other) => areRelated(other, dataset)), dataset].map(
      ({ family }) => family,
    );
    all = [...all, dataset].map((each) =>
      each.own && families.includes(each.family) ? { ...each, family: families[0] } : each,
    );
  }
  return all;
}
