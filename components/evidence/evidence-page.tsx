'use client';

import { ArrowDown } from 'lucide-react';
import { SET_OPTIONS } from '@/components/algorithms/sets';
import { buttonClass } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { capitalise } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { Select } from '@/components/ui/select';
import { Updating } from '@/components/ui/updating';
import { useAddress } from '@/components/ui/use-address';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import { CORPUS_METRICS } from '@/lib/recommend/types';
import type { Replication, Studied, Study } from '@/lib/studies/evidence-types';
import { FORM_NAMES } from '@/lib/studies/replication/findings';
import { Awaited } from './awaited';
import { PaperRepeated } from './paper-repeated';
import { EvidenceRecord } from './record';
import { DEFAULT_VIEW, EVIDENCE_CHOICES, possibleView, type EvidenceView, type Populations } from './view';

interface EvidenceProps {
  view: EvidenceView;
  populations: Populations;
  study: Studied<Study>;
  replication: Studied<Replication>;
}

const SWITCHES = 'mb-6 flex flex-wrap items-end gap-x-6 gap-y-3 print:hidden';
const ENTRIES = { 'figure-1': 'Figure 1', 'table-2': 'Table 2' };

export function Evidence({ view: current, populations, study, replication }: EvidenceProps) {
  const { view, change, pending } = useAddress(current, possibleView(DEFAULT_VIEW, populations));
  const choose = (changes: Partial<EvidenceView>) =>
    change(possibleView({ ...view, ...changes }, populations));
  const datasets = [
    { value: 'all', label: `Whole corpus (${populations.all})` },
    { value: 'classic', label: `Classic UCI (${populations.classic})`, disabled: populations.classic === 0 },
  ] as const;
  return (
    <>
      <Callout
        tone="accent"
        title="Smith and others’ Figure 1 and Table 2, repeated"
        className="mb-6 print:hidden"
        action={Object.entries(ENTRIES).map(([id, name]) => (
          <a
            key={id}
            href={`#${'found' in replication ? id : 'paper'}`}
            className={buttonClass({ size: 'small' })}
          >
            <ArrowDown /> {name}
          </a>
        ))}
      >
        Their network picked the best algorithm for 77% of datasets.{' '}
        <a href="#paper" className="link">
          See what replicates, and what does not
        </a>
        .
      </Callout>
      <section id="record" aria-label="WhichFit’s recommenders">
        <div className={SWITCHES}>
          <Segmented
            label="Algorithms"
            value={view.algorithms}
            options={SET_OPTIONS}
            onChange={(algorithms) => choose({ algorithms })}
          />
          <Segmented
            label="Datasets"
            value={view.datasets}
            options={datasets}
            onChange={(datasets) => choose({ datasets })}
          />
          <Select
            label="Metric"
            value={view.metric}
            onChange={(metric) => choose({ metric })}
            options={CORPUS_METRICS.map((metric) => ({
              value: metric,
              label: capitalise(METRIC_NAMES[metric]),
              disabled: possibleView({ ...view, metric }, populations).metric !== metric,
            }))}
          />
        </div>
        <Updating pending={pending}>
          <Awaited of={study}>{(found) => <EvidenceRecord study={found} />}</Awaited>
        </Updating>
      </section>
      <section id="paper" className="mt-10">
        <h2 className="text-xl font-semibold tracking-tight">Smith and others (2001), repeated</h2>
        <p className="text-muted mt-1 mb-4 max-w-3xl text-sm">
          Their neural network ranks algorithms from meta-features alone.{' '}
          <strong className="text-ink font-medium">The paper’s protocol</strong> trains it on a random 80% of
          the datasets, calibrates it on the rest and scores it on all, so it has seen the answers. Only the{' '}
          <strong className="text-ink font-medium">held-out</strong> figures say what to expect on a new
          table.
        </p>
        <div className={SWITCHES}>
          <Segmented
            label="Algorithms"
            value={view.paperAlgorithms}
            options={SET_OPTIONS}
            onChange={(paperAlgorithms) => choose({ paperAlgorithms })}
          />
          <Segmented
            label="Datasets"
            value={view.paperDatasets}
            options={datasets}
            onChange={(paperDatasets) => choose({ paperDatasets })}
          />
          <Segmented
            label="The network"
            value={view.network}
            options={EVIDENCE_CHOICES.network.map((value) => ({ value, label: FORM_NAMES[value] }))}
            onChange={(network) => choose({ network })}
          />
        </div>
        <Updating pending={pending}>
          <Awaited of={replication}>
            {(found) => <PaperRepeated replication={found} form={view.network} />}
          </Awaited>
        </Updating>
      </section>
    </>
  );
}
