'use client';

import { ArrowRight, LoaderCircle } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTransition } from 'react';
import { Callout } from '@/components/ui/callout';
import { requestJson, useAction } from '@/components/ui/requests';
import samples from '@/public/samples/index.json';

export function Samples() {
  return (
    <section>
      <h2 className="mb-3 text-base font-semibold tracking-tight">No file at hand? Try a sample</h2>
      <ul className="grid gap-4 md:grid-cols-3">
        {samples.map((sample) => (
          <Sample key={sample.id} {...sample} />
        ))}
      </ul>
    </section>
  );
}

function Sample({ id, title, description, target, credit, licence, url }: (typeof samples)[number]) {
  const router = useRouter();
  const [opening, startOpening] = useTransition();
  const open = useAction(async () => {
    const stored = await requestJson<{ id: string }>(`/api/samples/${id}`, { method: 'POST' });
    startOpening(() => router.push(`/datasets/${stored.id}?${new URLSearchParams({ target })}`));
  });
  const busy = open.busy || opening;
  return (
    <li className="bg-surface shadow-card hover:border-accent relative flex flex-col gap-1 rounded-xl border p-5 transition-colors">
      <button
        type="button"
        disabled={busy}
        onClick={open.run}
        className="flex items-center justify-between text-left font-semibold after:absolute after:inset-0"
      >
        {title}
        {busy ? (
          <LoaderCircle className="text-accent size-4 animate-spin" />
        ) : (
          <ArrowRight className="text-accent size-4" />
        )}
      </button>
      <p className="text-sm">{description}</p>
      <p className="text-muted mt-auto pt-3 text-xs">
        <a
          href={url}
          rel="noreferrer"
          className="hover:text-ink decoration-line-strong relative underline underline-offset-2"
        >
          {credit}
        </a>{' '}
        · {licence}
      </p>
      {open.error && <Callout tone="bad">{open.error}</Callout>}
    </li>
  );
}
