import { listSome } from '@/lib/core/wording';
import type { OwnObservation } from './data';

/** Why some of the user's datasets are no point on the scatter. */
export function Unmarked({
  own,
  column,
  unscored,
}: {
  own: readonly OwnObservation[];
  column: number;
  unscored: readonly OwnObservation[];
}) {
  const groups: [names: string[], reason: string][] = [
    [
      own.flatMap(({ title, unplaced }) => (unplaced ? `${title} (${unplaced})` : [])),
      'No mark, since the paper’s features exist only for two classes. Choose Smith’s meta-features to see',
    ],
    [
      own.filter(({ values, unplaced }) => !unplaced && values[column] === null).map(({ title }) => title),
      'No mark, since this feature is undefined for',
    ],
    [
      unscored.map(({ title }) => title),
      'A dashed line, for want of a score with this algorithm, outcome and settings, which adding it to your corpus computes',
    ],
  ];
  return groups
    .filter(([names]) => names.length > 0)
    .map(([names, reason]) => (
      <p key={reason} className="text-muted mt-1 text-xs wrap-anywhere">
        {reason}: {listSome(names)}.
      </p>
    ));
}
