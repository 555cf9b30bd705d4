import { useState } from 'react';
import { Curve, ReferenceLine, useXAxisScale, useYAxisScale, ZIndexLayer } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { PointChart, type ChartPoint } from '@/components/charts/point-chart';
import { linearScale, logScale, type Scale } from '@/components/charts/scales';
import { GUIDE, INK } from '@/components/charts/theme';
import { OWN_MARK, OWN_NAMED } from '@/components/corpus/own-mark';
import { useCatalog } from '@/components/ui/catalog';
import { Checkbox } from '@/components/ui/field';
import { capitalise, formatNumber } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { mean, sum } from '@/lib/core/statistics';
import type { Study } from '@/lib/studies/regression/study';
import { OUTCOME_NAMES } from '@/lib/studies/regression/view';
import type { Selection } from './coefficient-chart';
import type { OwnObservation } from './data';
import { statementOfP } from './format';

interface ScatterProps {
  study: Study;
  own: readonly OwnObservation[];
  selected: Selection;
  onSelect(selection: Selection): void;
}

/** A feature whose largest value is this many times its mean starts on a logarithmic axis. */
const SKEWED_FROM = 8;
const LINE_STEPS = 60;
const ABOVE_POINTS = 700;

/** In many steps, since a logarithmic axis bends it. */
function FittedLine({ x, y, at }: { x: Scale; y: Scale; at(value: number): number }) {
  const [toX, toY] = [useXAxisScale(), useYAxisScale()];
  const [low, high] = x.domain;
  const points = Array.from({ length: LINE_STEPS + 1 }, (_, step) => step / LINE_STEPS)
    .map((share) => (x.scale === 'log' ? low * (high / low) ** share : low + share * (high - low)))
    .filter((value) => at(value) >= y.domain[0] && at(value) <= y.domain[1])
    .map((value) => ({ x: toX?.(value) ?? 0, y: toY?.(at(value)) ?? 0 }));
  return (
    <ZIndexLayer zIndex={ABOVE_POINTS}>
      <Curve points={points} stroke={INK} strokeWidth={2} fill="none" pointerEvents="none" />
    </ZIndexLayer>
  );
}

export function DatasetScatter({ study, own, selected, onSelect }: ScatterProps) {
  const catalog = useCatalog();
  const [adjusted, setAdjusted] = useState(false);
  const [axis, setAxis] = useState({ feature: '', logarithmic: false });
  const column = study.measures.indexOf(selected.feature);
  const fit = study.fits.findIndex(({ algorithm }) => algorithm === selected.algorithm);
  const { slopes } = study.fits[fit];
  const slope = slopes[column];
  const [feature, algorithm] = [catalog.measure(selected.feature), catalog.algorithm(selected.algorithm)];
  const outcome = `${capitalise(OUTCOME_NAMES[study.view.outcome])} (%)${adjusted ? ', adjusted' : ''}`;
  const means = study.measures.map((_, j) => mean(study.datasets.map(({ values }) => values[j])));
  const meanOutcome = mean(study.datasets.map(({ outcomes }) => outcomes[fit]));

  /** Adjusted, it is the partial residual: the outcome as if the other features were at their means. */
  function heightOf({ values, outcomes }: OwnObservation): number | null {
    const score = outcomes[fit];
    if (score === null || !adjusted) return score;
    if (values.includes(null)) return null;
    return score - sum(slopes.map(({ b }, j) => (j === column ? 0 : b * (Number(values[j]) - means[j]))));
  }
  function pointOf(
    dataset: OwnObservation,
    href: string,
    look: Pick<ChartPoint, 'color' | 'shape' | 'named' | 'opacity'>,
  ): ChartPoint[] {
    const [x, y] = [dataset.values[column], heightOf(dataset)];
    if (x === null || y === null) return [];
    return [
      {
        ...look,
        name: dataset.title,
        x,
        y,
        href,
        tooltip: [
          [feature.name, formatNumber(x)],
          [outcome, y.toFixed(1)],
        ],
      },
    ];
  }

  const { color, shape } = algorithm;
  const ownPoints = own.flatMap((dataset, age) =>
    pointOf(dataset, `/datasets/${dataset.id}`, { ...OWN_MARK, named: age < OWN_NAMED }),
  );
  const corpusPoints = study.datasets.flatMap((dataset) =>
    pointOf(dataset, `/corpus/${dataset.id}`, { color, shape, opacity: 0.7 }),
  );
  // The user's own are drawn last and listed first.
  const [points, listed] = [
    [...corpusPoints, ...ownPoints],
    [...ownPoints, ...corpusPoints],
  ];
  const unscored = own.flatMap((dataset) => {
    const value = dataset.values[column];
    return value !== null && heightOf(dataset) === null ? { ...dataset, value } : [];
  });
  const positions = [...points.map((point) => point.x), ...unscored.map(({ value }) => value)];
  const positive = positions.every((value) => value > 0);
  const skewed = Math.max(...positions) > SKEWED_FROM * mean(positions);
  const logarithmic = axis.feature === feature.id ? axis.logarithmic : skewed;
  const x = positive && logarithmic ? logScale(positions) : linearScale(positions);
  const y = linearScale(points.map((point) => point.y));

  return (
    <Figure
      id="scatter"
      title={`The datasets behind it: ${feature.name} and ${algorithm.name}`}
      caption={`${feature.explanation} The line is the fit with the other features at their means: B = ${formatNumber(slope.b)}, t = ${slope.t.toFixed(2)}, ${statementOfP(slope.adjustedP)}.`}
      controls={
        <>
          <Select
            label="Feature"
            value={selected.feature}
            onChange={(id) => onSelect({ ...selected, feature: id })}
            options={study.measures.map((id) => ({ value: id, label: catalog.measure(id).name }))}
          />
          <Select
            label="Algorithm"
            value={selected.algorithm}
            onChange={(id) => onSelect({ ...selected, algorithm: id })}
            options={study.fits.map(({ algorithm: id }) => ({
              value: id,
              label: catalog.algorithm(id).name,
            }))}
          />
          <Checkbox checked={adjusted} onChange={setAdjusted}>
            Adjust for the other features
          </Checkbox>
          {positive && (
            <Checkbox
              checked={logarithmic}
              onChange={(checked) => setAxis({ feature: feature.id, logarithmic: checked })}
            >
              Logarithmic axis
            </Checkbox>
          )}
        </>
      }
      legend={[
        { label: 'Corpus dataset', color, shape },
        { label: 'Fit', color: INK, dash: '0' },
        ...(ownPoints.length > 0 ? [{ label: 'Yours (not in the fit)', ...OWN_MARK }] : []),
        ...(unscored.length > 0
          ? [{ label: 'Yours, with no such score', color: GUIDE.stroke, dash: GUIDE.strokeDasharray }]
          : []),
      ]}
      numbers={{
        columns: ['Dataset', feature.name, outcome],
        rows: [
          ...unscored.map(({ title, value }) => [title, value, null]),
          ...listed.map((point) => [point.name, point.x, point.y]),
        ],
        links: [...unscored.map(({ id }) => `/datasets/${id}`), ...listed.map(({ href }) => href)],
      }}
      download="whichfit-regression-scatter"
    >
      <PointChart
        title={`${outcome} against ${feature.name}`}
        points={points}
        x={{ ...x, label: `${feature.name}${x.scale === 'log' ? ', logarithmic' : ''}` }}
        y={{ ...y, label: outcome }}
      >
        <FittedLine x={x} y={y} at={(value) => meanOutcome + slope.b * (value - means[column])} />
        {unscored.map(({ id, value }) => (
          <ReferenceLine key={id} x={value} {...GUIDE} strokeOpacity={0.6} />
        ))}
      </PointChart>
      {unscored.length > 0 && (
        <p className="text-muted mt-1 text-xs wrap-anywhere">
          A dashed line is a dataset of yours that has no score for this algorithm, metric and settings. The
          numbers below name each.
        </p>
      )}
    </Figure>
  );
}
