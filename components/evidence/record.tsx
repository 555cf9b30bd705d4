'use client';

import { SET_OPTIONS } from '@/components/algorithms/sets';
import { Button } from '@/components/ui/button';
import { capitalise } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { Select } from '@/components/ui/select';
import { Updating } from '@/components/ui/updating';
import { useAddress } from '@/components/ui/use-address';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import { CORPUS_METRICS } from '@/lib/recommend/types';
import type { Study } from '@/lib/studies/evidence-types';
import { Answer } from './answer';
import { RegretCurves, TopKCurves } from './curves';
import { FigureOne } from './figure-one';
import { Reliability } from './reliability';
import { Scoreboard } from './scoreboard';
import { TableTwo } from './table-two';
import { DEFAULT_VIEW, PAPER_VIEW, sameView, viewOf, type EvidenceView } from './view';

interface EvidenceRecordProps {
  study: Study;
  /** Every view that has a study, with its number of datasets. */
  available: (EvidenceView & { count: number })[];
}

export function EvidenceRecord({ study, available }: EvidenceRecordProps) {
  const { view, change, pending } = useAddress(viewOf(study), DEFAULT_VIEW);
  const exists = (changes: Partial<EvidenceView>) =>
    available.some((other) => sameView(other, { ...view, ...changes }));
  const choose = (changes: Partial<EvidenceView>) =>
    change(exists(changes) ? changes : { ...changes, metric: 'accuracy' });
  const population = (value: EvidenceView['datasets'], name: string) => ({
    value,
    label: `${name} (${available.find(({ datasets }) => datasets === value)?.count ?? 0})`,
  });
  return (
    <>
      <div className="mb-6 flex flex-wrap items-end gap-x-6 gap-y-3">
        <Segmented
          label="Algorithms"
          value={view.algorithms}
          options={SET_OPTIONS}
          onChange={(algorithms) => choose({ algorithms })}
        />
        <Segmented
          label="Datasets"
          value={view.datasets}
          options={[population('all', 'Whole corpus'), population('classic', 'Classic UCI')]}
          onChange={(datasets) => choose({ datasets })}
        />
        <Select
          label="Metric"
          value={view.metric}
          onChange={(metric) => choose({ metric })}
          options={CORPUS_METRICS.map((metric) => ({
            value: metric,
            label: capitalise(METRIC_NAMES[metric]),
            disabled: !exists({ metric }),
          }))}
        />
      </div>
      <Updating pending={pending}>
        <Answer study={study} />
        <Scoreboard study={study} />
        <TopKCurves study={study} />
        <RegretCurves study={study} />
        <Reliability study={study} />
        <section id="paper" className="space-y-6 pt-4">
          <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-3">
            <div className="max-w-3xl min-w-0 flex-1 basis-96">
              <h2 className="text-xl font-semibold tracking-tight">Smith and others (2001), repeated</h2>
              <p className="text-muted mt-1 text-sm">
                Their neural network ranks algorithms from meta-features alone.{' '}
                <strong className="text-ink font-medium">The paper’s protocol</strong> trains it on 80% of the
                datasets, calibrates it on the rest and scores it on all, so it has seen the answers. Only the{' '}
                <strong className="text-ink font-medium">held-out</strong> figures say what to expect on a new
                table.
              </p>
            </div>
            <Button onClick={() => change(sameView(view, PAPER_VIEW) ? DEFAULT_VIEW : PAPER_VIEW)}>
              {sameView(view, PAPER_VIEW)
                ? 'Back to the whole corpus'
                : 'Use their six on the classic datasets'}
            </Button>
          </div>
          <FigureOne study={study} />
          <TableTwo study={study} />
        </section>
      </Updating>
    </>
  );
}
