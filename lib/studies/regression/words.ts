import { learnerById } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';

export const list = (items: readonly string[], type: Intl.ListFormatType = 'conjunction') =>
  new Intl.ListFormat('en-GB', { type }).format(items);
export const algorithmNames = (ids: readonly string[], type?: Intl.ListFormatType) =>
  list(
    ids.map((id) => learnerById(id).name),
    type,
  );

export function quoted(measure: string): string {
  return `“${MEASURES.find(({ id }) => id === measure)?.name ?? measure}”`;
}
