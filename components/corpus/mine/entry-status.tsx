import { LoaderCircle } from 'lucide-react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { CorpusEntry } from '@/lib/server/corpus-views';

const LOOKS: Record<CorpusEntry['status'], [Tone, string]> = {
  computing: ['neutral', 'Computing'],
  updating: ['accent', 'In your corpus, adding results'],
  ready: ['good', 'In your corpus'],
  failed: ['bad', 'Failed'],
};

export function EntryStatus({ status }: Pick<CorpusEntry, 'status'>) {
  const [tone, label] = LOOKS[status];
  return (
    <span role="status">
      <Badge tone={tone}>
        {(status === 'computing' || status === 'updating') && <LoaderCircle className="animate-spin" />}
        {label}
      </Badge>
    </span>
  );
}
