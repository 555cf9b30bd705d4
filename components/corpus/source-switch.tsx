'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useOptimistic, useTransition } from 'react';
import { request, useAction } from '@/components/ui/requests';
import { Segmented } from '@/components/ui/segmented';
import type { CorpusSource } from '@/lib/recommend/types';
import { MY_CORPUS } from './addresses';

export function SourceSwitch({
  source,
  counts,
}: {
  source: CorpusSource;
  counts: { shipped: number; mine: number };
}) {
  const router = useRouter();
  const [shown, setShown] = useOptimistic(source);
  const [pending, startTransition] = useTransition();
  const { run, error } = useAction((chosen: CorpusSource) =>
    request(MY_CORPUS, { method: 'PATCH', json: { source: chosen } }),
  );
  const choose = (chosen: CorpusSource) =>
    startTransition(async () => {
      setShown(chosen);
      await run(chosen);
      startTransition(() => router.refresh());
    });
  return (
    <div
      aria-busy={pending}
      className="bg-surface mb-6 flex flex-wrap items-center gap-x-4 gap-y-2 rounded-xl border px-3 py-2 print:hidden"
    >
      <Segmented
        label="Whose datasets"
        hideLabel
        value={shown}
        onChange={choose}
        options={[
          { value: 'shipped', label: `Shipped (${counts.shipped})` },
          { value: 'mine', label: `Mine (${counts.mine})` },
          { value: 'both', label: 'Both' },
        ]}
      />
      <p className="text-muted min-w-0 flex-1 basis-56 text-sm">
        {error ? (
          <span role="alert" className="text-bad">
            {error}
          </span>
        ) : (
          'This holds for these pages, and for your next recommendations.'
        )}{' '}
        <Link href="/corpus/mine" className="link">
          My corpus
        </Link>
      </p>
    </div>
  );
}
