import { mean } from '@/lib/core/statistics';

export function columnMeans(table: readonly (readonly number[])[]): number[] {
  return table[0].map((_, column) => mean(table.map((row) => row[column])));
}
