'use client';

import { LibraryBig } from 'lucide-react';
import Link from 'next/link';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EntryStatus } from './mine/entry-status';
import { useMyCorpus } from './mine/use-my-corpus';

/** For a finished analysis. */
export function AddToCorpus({ analysisId }: { analysisId: string }) {
  const { corpus, add, remove, busy, error } = useMyCorpus();
  const entry = corpus?.entries.find(({ id }) => id === analysisId);
  const failure = error ?? entry?.error;
  return (
    <Card
      id="my-corpus"
      className="print:hidden"
      title="Your corpus"
      description={
        <>
          A table in{' '}
          <Link href="/corpus/mine" prefetch={false} className="link">
            your corpus
          </Link>{' '}
          counts in your later recommendations and in both studies. Nobody else sees it.
        </>
      }
      actions={
        <>
          {entry && <EntryStatus status={entry.status} />}
          <Button
            disabled={!corpus}
            aria-busy={busy}
            onClick={() => busy || (entry ? remove(analysisId) : add([analysisId]))}
          >
            {!entry && <LibraryBig />}
            {entry ? 'Remove from my corpus' : 'Add to my corpus'}
          </Button>
        </>
      }
    >
      {failure ? <Callout tone="bad">{failure}</Callout> : undefined}
    </Card>
  );
}
