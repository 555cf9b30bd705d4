import { LoaderCircle } from 'lucide-react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { Result } from '@/lib/analysis/report';

type Status = Result['status'] | 'stored';

const LOOKS: Record<Status, [text: string, tone: Tone]> = {
  stored: ['Not run yet', 'neutral'],
  queued: ['Waiting', 'neutral'],
  running: ['Running', 'accent'],
  done: ['Done', 'good'],
  failed: ['Failed', 'bad'],
  'timed-out': ['Timed out', 'warn'],
  cancelled: ['Cancelled', 'neutral'],
};

export function StatusBadge({ status }: { status: Status }) {
  const [text, tone] = LOOKS[status];
  return (
    <Badge tone={tone}>
      {status === 'running' && <LoaderCircle className="animate-spin" />}
      {text}
    </Badge>
  );
}
