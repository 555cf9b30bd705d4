'use client';

import Link from 'next/link';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Checkbox } from '@/components/ui/field';
import type { MyCorpus } from '@/lib/server/corpus-views';
import { EntryStatus } from './entry-status';
import { useMyCorpus } from './use-my-corpus';

/** A dataset's latest analysis, finished. */
export interface Addable {
  id: string;
  name: string;
  target: string | null;
}

export function OwnEntries({ initial, addable }: { initial: MyCorpus; addable: Addable[] }) {
  const { corpus = initial, add, remove, busy, error } = useMyCorpus(initial);
  const [ticked, setTicked] = useState<string[]>([]);
  const offered = addable.filter(({ id }) => !corpus.entries.some((entry) => entry.id === id));
  const chosen = offered.map(({ id }) => id).filter((id) => ticked.includes(id));
  return (
    <>
      {error && <Callout tone="bad">{error}</Callout>}
      <div className="grid items-start gap-6 lg:grid-cols-[3fr_2fr]">
        <Card
          id="entries"
          title="Your tables"
          description="Removing one keeps its dataset and drops the scores imported for it. Deleting the dataset removes it too."
        >
          {corpus.entries.length === 0 && <p className="text-muted text-sm">None yet.</p>}
          <ul>
            {corpus.entries.map(({ id, datasetId, title, target, status, error: failure }) => (
              <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t py-2 text-sm">
                <span className="min-w-0 flex-1 basis-24 wrap-anywhere">
                  <Link
                    href={
                      status === 'ready' || status === 'updating'
                        ? `/corpus/${id}`
                        : `/datasets/${datasetId}?analysis=${id}`
                    }
                    prefetch={false}
                    className="link font-medium"
                  >
                    {title}
                  </Link>
                  <span className="text-muted block text-xs">{failure ?? `Predicts ${target}`}</span>
                </span>
                <EntryStatus status={status} />
                {status === 'failed' && (
                  <Button size="small" onClick={() => add([id])}>
                    Try again
                  </Button>
                )}
                <Button
                  size="small"
                  variant="ghost"
                  aria-label={`Remove ${title}`}
                  onClick={() => remove(id)}
                >
                  Remove
                </Button>
              </li>
            ))}
          </ul>
        </Card>
        <Card
          id="addable"
          title="Add tables"
          description="Each is run through every algorithm, the trials and, with two classes, tuning."
        >
          {offered.length === 0 ? (
            <p className="text-muted text-sm">
              A dataset is offered here once its analysis has finished.{' '}
              <Link href="/" className="link">
                Upload one
              </Link>
              .
            </p>
          ) : (
            <>
              <Checkbox
                checked={chosen.length === offered.length}
                onChange={(all) => setTicked(all ? offered.map(({ id }) => id) : [])}
              >
                <span className="font-medium">Choose all</span>
              </Checkbox>
              <div className="max-h-96 overflow-y-auto border-t">
                {offered.map(({ id, name, target }) => (
                  <Checkbox
                    key={id}
                    checked={chosen.includes(id)}
                    onChange={(on) =>
                      setTicked(on ? [...chosen, id] : chosen.filter((other) => other !== id))
                    }
                  >
                    <span className="min-w-0 wrap-anywhere">
                      {name} <span className="text-muted">predicts {target}</span>
                    </span>
                  </Checkbox>
                ))}
              </div>
              <Button
                variant="primary"
                className="mt-3"
                busy={busy}
                disabled={chosen.length === 0}
                onClick={() => add(chosen).then(() => setTicked([]))}
              >
                Add to my corpus
              </Button>
            </>
          )}
        </Card>
      </div>
    </>
  );
}
