import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { countOf, formatPercent } from '@/components/ui/format';
import { sum } from '@/lib/core/statistics';
import type { Entry } from './entries';

export function WinShares({ entries, algorithms }: { entries: readonly Entry[]; algorithms: string[] }) {
  const shares = algorithms
    .map(useCatalog().algorithm)
    .map(({ id, color }) => {
      const wins = sum(entries.map(({ winners }) => (winners.includes(id) ? 1 / winners.length : 0)));
      return { id, color, share: wins / entries.length };
    })
    .sort((a, b) => b.share - a.share);
  return (
    <Card
      id="wins"
      title="Who wins here"
      description={`Each algorithm’s share of the wins on ${countOf(entries.length, 'dataset')}. Tied winners share a dataset.`}
    >
      <ol className="space-y-1.5 text-sm">
        {shares.map(({ id, color, share }) => (
          <li key={id}>
            <div className="flex justify-between gap-3">
              <AlgorithmName id={id} />
              <span className="tabular-nums">{formatPercent(share)}</span>
            </div>
            <div className="bg-sunken h-1 rounded-full">
              <div
                className="h-full rounded-full"
                style={{ width: `${(100 * share) / shares[0].share}%`, background: color }}
              />
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
