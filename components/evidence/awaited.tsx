import { FlaskConical, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRefreshing } from '@/components/corpus/use-refreshing';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import type { Studied } from '@/lib/studies/evidence-types';

/** A study once it is there, and until then why it is not. */
export function Awaited<Found>({ of, children }: { of: Studied<Found>; children(found: Found): ReactNode }) {
  useRefreshing('computing' in of);
  if ('found' in of) return children(of.found);
  return (
    <Card>
      <div role="status">
        {'problem' in of ? (
          <EmptyState icon={<FlaskConical />} title="This cannot be studied">
            {of.problem}
          </EmptyState>
        ) : (
          <EmptyState icon={<LoaderCircle className="animate-spin" />} title="Studying your corpus">
            This takes some seconds, once after each change to it.
          </EmptyState>
        )}
      </div>
    </Card>
  );
}
