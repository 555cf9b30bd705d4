import { useState } from 'react';
import { ReferenceLine } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { PointChart, type ChartPoint } from '@/components/charts/point-chart';
import { linearScale, logScale, symlogScale } from '@/components/charts/scales';
import { GUIDE, INK } from '@/components/charts/theme';
import { OWN_MARK, OWN_NAMED } from '@/components/corpus/own-mark';
import { useCatalog } from '@/components/ui/catalog';
import { Checkbox } from '@/components/ui/field';
import { capitalise, formatNumber } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { mean, sum } from '@/lib/core/statistics';
import type { Study } from '@/lib/studies/regression/study';
import { transformed, transformFor } from '@/lib/studies/regression/transform';
import { OUTCOME_NAMES } from '@/lib/studies/regression/view';
import type { Selection } from './coefficient-chart';
import type { OwnObservation } from './data';
import { FittedLine } from './fitted-line';
import { nameOfP, statementOfP, termName } from './format';
import { Unmarked } from './unmarked';

interface ScatterProps {
  study: Study;
  own: readonly OwnObservation[];
  selected: Selection;
  onSelect(selection: Selection): void;
}

/** So many of the most influential datasets have their names written. */
const INFLUENTIAL_NAMED = 3;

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
  const fitted = (value: number | null, j: number) => transformed(Number(value), study.transforms[j]);
  const means = study.measures.map((_, j) => mean(study.datasets.map(({ values }) => fitted(values[j], j))));
  const meanOutcome = mean(study.datasets.map(({ outcomes }) => outcomes[fit]));

  /** Adjusted, it is the partial residual: the outcome as if the other features were at their means. */
  function heightOf({ values, outcomes }: OwnObservation): number | null {
    const score = outcomes[fit];
    if (score === null || !adjusted) return score;
    if (values.includes(null)) return null;
    const effects = sum(slopes.map(({ b }, j) => (j === column ? 0 : b * (fitted(values[j], j) - means[j]))));
    return Number.isFinite(effects) ? score - effects : null;
  }
  function pointOf(
    dataset: OwnObservation,
    href: string,
    look: Pick<ChartPoint, 'color' | 'shape' | 'named' | 'opacity' | 'hollow' | 'large'>,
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
  const influential = study.influential.map(({ id }) => id);
  const named = study.influential.filter(({ measure }) => measure === feature.id).slice(0, INFLUENTIAL_NAMED);
  const corpusPoints = study.datasets.flatMap((dataset) =>
    pointOf(dataset, `/corpus/${dataset.id}`, {
      ...(dataset.ownDataset ? { ...OWN_MARK, color } : { color, shape, opacity: 0.7 }),
      ...(influential.includes(dataset.id) && { hollow: true, large: true, opacity: 1 }),
      named: named.some(({ id }) => id === dataset.id),
    }),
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
  const skewed = transformFor(positions) !== 'none';
  const logarithmic = axis.feature === feature.id ? axis.logarithmic : skewed;
  const x = (!logarithmic ? linearScale : positive ? logScale : symlogScale)(positions);
  const y = linearScale(points.map((point) => point.y));

  return (
    <Figure
      id="scatter"
      title={`The datasets behind it: ${feature.name} and ${algorithm.name}`}
      caption={`${feature.explanation} The line is the fit of “${termName(study, feature)}” with the other features at their means: B = ${formatNumber(slope.b)}, t = ${slope.t.toFixed(2)}, ${statementOfP(slope.adjustedP, nameOfP(study))}.`}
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
          <Checkbox
            checked={logarithmic}
            onChange={(checked) => setAxis({ feature: feature.id, logarithmic: checked })}
          >
            Logarithmic axis
          </Checkbox>
        </>
      }
      legend={[
        { label: 'Corpus dataset', color, shape },
        ...(influential.length > 0 ? [{ label: 'Influential', color, shape, hollow: true }] : []),
        ...(study.datasets.some(({ ownDataset }) => ownDataset)
          ? [{ label: 'Yours, in the fit', ...OWN_MARK, color }]
          : []),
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
      view={{ ...selected, adjusted: adjusted ? 'yes' : '' }}
    >
      <PointChart
        title={`${outcome} against ${feature.name}`}
        points={points}
        x={{ ...x, label: `${feature.name}${logarithmic ? ', logarithmic' : ''}` }}
        y={{ ...y, label: outcome }}
      >
        <FittedLine
          x={x}
          y={y}
          at={(value) => meanOutcome + slope.b * (fitted(value, column) - means[column])}
        />
        {unscored.map(({ id, value }) => (
          <ReferenceLine key={id} x={value} {...GUIDE} strokeOpacity={0.6} />
        ))}
      </PointChart>
      <Unmarked own={own} column={column} unscored={unscored} />
    </Figure>
  );
}
