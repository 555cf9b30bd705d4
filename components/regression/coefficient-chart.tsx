import { Figure } from '@/components/charts/figure';
import { IntervalChart, type IntervalRow } from '@/components/charts/interval-chart';
import { linearScale } from '@/components/charts/scales';
import { MUTED } from '@/components/charts/theme';
import { useCatalog } from '@/components/ui/catalog';
import { formatNumber } from '@/components/ui/format';
import type { Study } from '@/lib/studies/regression/study';
import { isSignificant, OUTCOME_NAMES, SIGNIFICANCE } from '@/lib/studies/regression/view';
import { formatP, nameOfP, termName } from './format';
import { studyNumbers } from './numbers';

export interface Selection {
  feature: string;
  algorithm: string;
}

interface CoefficientChartProps {
  study: Study;
  raw: boolean;
  onSelect(selection: Selection): void;
}

export function CoefficientChart({ study, raw, onSelect }: CoefficientChartProps) {
  const catalog = useCatalog();
  const outcome = OUTCOME_NAMES[study.view.outcome];
  const panels = study.measures.map((_, j) =>
    study.fits.map(({ algorithm, slopes }): Required<Pick<IntervalRow, 'range'>> & IntervalRow => {
      const slope = slopes[j];
      const { name, color, shape } = catalog.algorithm(algorithm);
      const value = raw ? slope.b : slope.beta;
      const range = raw ? ([slope.low, slope.high] as const) : ([slope.betaLow, slope.betaHigh] as const);
      return {
        label: name,
        color,
        shape,
        value,
        range,
        hollow: !isSignificant(slope),
        tooltip: [
          [raw ? 'B' : 'Beta', formatNumber(value)],
          ['95% interval', range.map(formatNumber).join(' to ')],
          [nameOfP(study), formatP(slope.adjustedP)],
        ],
      };
    }),
  );
  const scaleOf = (rows: (typeof panels)[number]) =>
    linearScale([0, ...rows.flatMap(({ range }) => range)], 6);
  const shared = scaleOf(panels.flat());
  const unit = raw
    ? `Points of ${outcome} for one unit of each feature, each on its own scale`
    : `Standard deviations of ${outcome} for one of each feature, all on one scale`;
  const uncorrected = study.view.correction === 'none' ? '' : ' (before correction)';
  return (
    <Figure
      id="coefficients"
      title={`Effect of each meta-feature on ${study.view.settings === 'tuned' ? 'tuned ' : ''}${outcome}`}
      caption={`${unit}, with 95% intervals${uncorrected}. Choose a coefficient to see the datasets behind it.`}
      legend={[
        { label: `Significant: ${nameOfP(study)} < ${SIGNIFICANCE}`, color: MUTED },
        { label: 'Not significant', color: MUTED, hollow: true },
      ]}
      numbers={studyNumbers(study)}
      tabled
      download="whichfit-regression"
      view={{ scale: raw ? 'raw' : '' }}
    >
      <div className="mt-4 grid gap-x-10 gap-y-2 md:grid-cols-2">
        {study.measures.map((feature, j) => {
          const { explanation } = catalog.measure(feature);
          const name = termName(study, catalog.measure(feature));
          return (
            <div key={feature} className="min-w-0">
              <h3 data-chart-text title={explanation} className="text-sm font-semibold">
                {name}
              </h3>
              <IntervalChart
                title={`Coefficients of ${name}`}
                rows={panels[j]}
                axisLabel={raw ? 'Coefficient B' : 'Standardised beta'}
                reference={0}
                scale={raw ? scaleOf(panels[j]) : shared}
                rowHeight={20}
                onSelect={(index) => onSelect({ feature, algorithm: study.fits[index].algorithm })}
              />
            </div>
          );
        })}
      </div>
    </Figure>
  );
}
