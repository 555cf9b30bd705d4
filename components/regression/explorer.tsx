'use client';

import { SearchX } from 'lucide-react';
import { ViewName } from '@/components/charts/view-name';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Updating } from '@/components/ui/updating';
import { useAddress } from '@/components/ui/use-address';
import { argMax } from '@/lib/core/statistics';
import type { Study } from '@/lib/studies/regression/study';
import { CoefficientChart, type Selection } from './coefficient-chart';
import { CoefficientTable } from './coefficient-table';
import type { OwnObservation, Regression } from './data';
import { FindingsCard } from './findings';
import { InfluenceCard } from './influence';
import { DatasetScatter } from './scatter';
import { Switches } from './switches';
import { DEFAULT_VIEW, type RegressionView } from './view';

const ALWAYS_NAMED = ['algorithms', 'settings', 'predictors'];

/** The coefficient that was asked for, as far as this study has it; else the clearest. */
function selectionIn({ measures, fits }: Study, wanted: Selection, strongest: string): Selection {
  const feature = measures.includes(wanted.feature) ? wanted.feature : strongest;
  const clearest = fits[argMax(fits.map(({ slopes }) => Math.abs(slopes[measures.indexOf(feature)].t)))];
  const { algorithm } = fits.find((fit) => fit.algorithm === wanted.algorithm) ?? clearest;
  return { feature, algorithm };
}

interface RegressionProps {
  view: RegressionView;
  regression: Regression;
  own: OwnObservation[];
  imported: string[];
}

export function RegressionExplorer({ view: current, regression, own, imported }: RegressionProps) {
  const { view, change, pending } = useAddress(current, DEFAULT_VIEW);
  function reveal(selection: Selection) {
    change(selection);
    const scatter = document.getElementById('scatter');
    scatter?.querySelector('select')?.focus({ preventScroll: true });
    scatter?.scrollIntoView();
  }
  return (
    <div className="flex flex-col gap-6">
      <Switches view={view} change={change} imported={imported} />
      {/* On a phone the switches fill the first screen, so the answer goes above them. */}
      {'findings' in regression && (
        <div className="max-sm:order-first">
          <Updating pending={pending}>
            <FindingsCard findings={regression.findings} />
          </Updating>
        </div>
      )}
      <Updating pending={pending}>
        {'problem' in regression ? (
          <Card>
            <div role="status">
              <EmptyState icon={<SearchX />} title="This view cannot be fitted">
                {regression.problem}
              </EmptyState>
            </div>
          </Card>
        ) : (
          <ViewName view={regression.study.view} defaults={DEFAULT_VIEW} always={ALWAYS_NAMED}>
            <CoefficientChart study={regression.study} raw={view.scale === 'raw'} onSelect={reveal} />
            <CoefficientTable study={regression.study} onSelect={reveal} />
            <DatasetScatter
              study={regression.study}
              own={own}
              selected={selectionIn(regression.study, view, regression.findings.strongest)}
              onSelect={change}
            />
            <InfluenceCard study={regression.study} change={change} />
          </ViewName>
        )}
      </Updating>
    </div>
  );
}
