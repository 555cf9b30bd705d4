import Link from 'next/link';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { formatPercent, formatSeconds } from '@/components/ui/format';
import { Stat } from '@/components/ui/stat';
import { argMax } from '@/lib/core/statistics';
import { isImported } from '@/lib/recommend/imported';
import type { Comparison, AlgorithmRecord, Standout } from '@/lib/studies/comparison/compare';

function Standouts({ title, datasets }: { title: string; datasets: readonly Standout[] }) {
  return (
    <div className="min-w-0">
      <h4 className="text-muted text-xs font-medium">{title}</h4>
      {datasets.length === 0 && <p className="text-sm">None</p>}
      <ul className="text-sm">
        {datasets.map(({ id, title, margin }) => (
          <li key={id} className="flex justify-between gap-3 py-0.5">
            <Link href={`/corpus/${id}`} prefetch={false} className="link">
              {title}
            </Link>
            <span className="tabular-nums">
              {margin > 0 ? '+' : '−'}
              {Math.abs(100 * margin).toFixed(1)}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Profile({
  standing,
  comparison: { kinds, datasets },
}: {
  standing: AlgorithmRecord;
  comparison: Comparison;
}) {
  const { algorithm, rankByKind } = standing;
  const { explanation, source } = useCatalog().algorithm(algorithm);
  const on = (kind: number) => `${kinds[kind].label} (rank ${rankByKind[kind].toFixed(1)})`;
  return (
    <Card
      as="h3"
      id={algorithm}
      title={
        <span className="*:whitespace-normal">
          <AlgorithmName id={algorithm} />
        </span>
      }
      description={explanation}
    >
      <dl className="grid grid-cols-3 gap-3">
        <Stat label="Mean rank">{standing.meanRank.toFixed(2)}</Stat>
        <Stat label="Share of wins">{formatPercent(standing.wins / datasets)}</Stat>
        <Stat label="Median time">{formatSeconds(standing.medianSeconds)}</Stat>
      </dl>
      {kinds.length > 1 && (
        <p className="mt-3 text-sm">
          At its best on tables with {on(argMax(rankByKind.map((rank) => -rank)))}, and at its worst with{' '}
          {on(argMax(rankByKind))}.
        </p>
      )}
      <Disclosure summary="Its clearest wins and losses" className="mt-1 -mb-2">
        <div className="space-y-3 pb-2">
          <Standouts title="Points ahead of every other algorithm" datasets={standing.bestWins} />
          <Standouts title="Points behind the winner" datasets={standing.worstLosses} />
          <p className="text-sm" hidden={isImported(algorithm)}>
            <Link href={`/corpus?colour=${algorithm}`} prefetch={false} className="link">
              See it on the map of the corpus
            </Link>
          </p>
          <p className="text-muted text-xs">Source: {source}</p>
        </div>
      </Disclosure>
    </Card>
  );
}

export function Profiles({ comparison }: { comparison: Comparison }) {
  return (
    <section className="pt-4">
      <h2 className="mb-4 text-xl font-semibold tracking-tight">What each one is</h2>
      <div className="grid gap-4 md:grid-cols-2 lg:grid-cols-3">
        {comparison.standings.map((standing) => (
          <Profile key={standing.algorithm} standing={standing} comparison={comparison} />
        ))}
      </div>
    </section>
  );
}
