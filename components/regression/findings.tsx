import { Badge, type Tone } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import type { Findings } from '@/lib/studies/regression/findings';
import type { Agreement } from '@/lib/studies/regression/paper';

const VERDICTS: Record<Agreement, { tone: Tone; label: string }> = {
  agrees: { tone: 'good', label: 'Agrees with the paper' },
  partly: { tone: 'accent', label: 'Agrees with the paper in part' },
  differs: { tone: 'warn', label: 'Differs from the paper' },
  untested: { tone: 'neutral', label: 'Not the paper’s question' },
};

export function FindingsCard({ findings }: { findings: Findings }) {
  const verdict = VERDICTS[findings.paper.agreement];
  return (
    <Card id="findings">
      <div className="grid gap-x-10 gap-y-4 lg:grid-cols-[3fr_2fr]" aria-live="polite">
        <div>
          <h2 className="text-lg leading-snug font-semibold tracking-tight">{findings.headline}</h2>
          <p className="text-muted mt-2 text-sm">{findings.details.join(' ')}</p>
        </div>
        <div className="border-t pt-4 lg:border-t-0 lg:border-l lg:pt-0 lg:pl-10">
          <Badge tone={verdict.tone}>{verdict.label}</Badge>
          <p className="text-muted mt-2 text-sm">{findings.paper.text}</p>
        </div>
      </div>
      {findings.caveats.length > 0 && (
        <p className="text-muted mt-4 border-t pt-3 text-xs">{findings.caveats.join(' ')}</p>
      )}
    </Card>
  );
}
