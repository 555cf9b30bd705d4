import Link from 'next/link';
import { countOf, formatPercent } from '@/components/ui/format';
import type { Recommendation } from '@/lib/recommend/types';

/** What the user's own corpus had to do with a recommendation. Nothing, if they have none. */
export function OwnNeighbour({ recommendation: { neighbours, corpus } }: { recommendation: Recommendation }) {
  if (!corpus?.own && !corpus?.note) return null;
  const nearest = neighbours.find(({ own }) => own);
  return (
    <p className="text-muted mt-3 text-sm wrap-anywhere">
      {nearest && (
        <>
          This table is {nearest === neighbours[0] ? 'most' : 'much'} like your{' '}
          <Link href={`/corpus/${nearest.id}`} prefetch={false} className="link">
            {nearest.title}
          </Link>{' '}
          ({formatPercent(nearest.similarity, 0)} alike).{' '}
        </>
      )}
      {corpus.note ??
        `It was ranked from ${countOf(corpus.datasets, 'dataset')}, ${corpus.own === corpus.datasets ? 'all' : corpus.own} of them yours.`}
    </p>
  );
}
