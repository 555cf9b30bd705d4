import { MEASURES } from '@/lib/measures/registry';
import { nameOf } from '../algorithm-names';

export const list = (items: readonly string[], type: Intl.ListFormatType = 'conjunction') =>
  new Intl.ListFormat('en-GB', { type }).format(items);
export const algorithmNames = (ids: readonly string[], type?: Intl.ListFormatType) =>
  list(ids.map(nameOf), type);

export function quoted(measure: string): string {
  return `“${MEASURES.find(({ id }) => id === measure)?.name ?? measure}”`;
}
