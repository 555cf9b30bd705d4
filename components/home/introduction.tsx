import Link from 'next/link';
import { formatCount } from '@/components/ui/format';

export function Introduction({ corpusSize, algorithmCount }: { corpusSize: number; algorithmCount: number }) {
  return (
    <div>
      <h1 className="text-3xl leading-[1.1] font-semibold tracking-[-0.03em] text-balance sm:text-[2.75rem]">
        Which classifier should I use on this table?
      </h1>
      <p className="text-muted mt-4 max-w-lg text-base sm:text-[1.0625rem]">
        Get a shortlist learned from{' '}
        <Link href="/corpus" className="link">
          {formatCount(corpusSize)} benchmark datasets
        </Link>
        , watch{' '}
        <Link href="/algorithms" className="link whitespace-nowrap">
          {algorithmCount} classifiers
        </Link>{' '}
        really run on your rows, and take the winner away.
      </p>
    </div>
  );
}
