import { useState } from 'react';
import { getNiceTickValues } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { Legend } from '@/components/charts/legend';
import { Segmented } from '@/components/ui/segmented';
import type { Study, TrackRecord } from '@/lib/studies/evidence-types';
import {
  CurveChart,
  curveNumbers,
  PERCENT_TICKS,
  points,
  share,
  type Quantity,
  type Series,
} from './curve-chart';
import { CHANCE_LOOK, RECOMMENDER_LOOKS } from './recommenders';

type Measure = 'topK' | 'withinPoint' | 'regret' | 'regretAgainstAverageRank';

/** Further down a ranking the recommenders hardly differ. The numbers go on to the end. */
const LAST_K = 6;

const GROUPS = [
  { title: 'With trials on the table itself', usesTrials: true },
  { title: 'Meta-features only', usesTrials: false },
];

function seriesOf(study: Study, measure: Measure, baselines: Series[] = []) {
  const lineOf = (record: TrackRecord): Series => ({
    ...RECOMMENDER_LOOKS[record.recommender],
    ...record[measure],
  });
  const panels = GROUPS.map(({ title, usesTrials }) => {
    const records = study.heldOut.filter(
      (record) => record.usesTrials === usesTrials || record.recommender === 'average-rank',
    );
    return { title, series: [...records.map(lineOf), ...baselines] };
  });
  return { all: [...study.heldOut.map(lineOf), ...baselines], panels };
}

function Panels({
  panels,
  quantity,
  ticks,
}: {
  panels: { title: string; series: Series[] }[];
  quantity: Quantity;
  ticks: number[];
}) {
  return (
    <div className="grid gap-x-8 gap-y-5 md:grid-cols-2">
      {panels.map(({ title, series }) => (
        <div key={title} className="min-w-0">
          <h3 data-chart-text className="mb-1 text-sm font-semibold">
            {title}
          </h3>
          <Legend items={series} />
          <CurveChart
            title={`${quantity.label}: ${title}`}
            series={series}
            quantity={quantity}
            ticks={ticks}
            lastK={LAST_K}
          />
        </div>
      ))}
    </div>
  );
}

export function TopKCurves({ study }: { study: Study }) {
  const [measure, setMeasure] = useState<'topK' | 'withinPoint'>('topK');
  const { all, panels } = seriesOf(study, measure, [{ ...CHANCE_LOOK, value: study.chance[measure] }]);
  const quantity = share(measure === 'topK' ? 'Best found' : 'Within a point');
  return (
    <Figure
      id="top-k"
      title="How often the first k hold a winner, held out"
      caption="The share of datasets; higher is better. Bands are 95% intervals from resampling whole families."
      controls={
        <Segmented
          label="What counts as a winner"
          value={measure}
          onChange={setMeasure}
          options={[
            { value: 'topK', label: 'The very best' },
            { value: 'withinPoint', label: 'Within a point of it' },
          ]}
        />
      }
      numbers={curveNumbers(all, quantity)}
      download="whichfit-top-k"
      view={{ winner: measure === 'topK' ? 'best' : 'within-a-point' }}
    >
      <Panels panels={panels} quantity={quantity} ticks={PERCENT_TICKS} />
    </Figure>
  );
}

export function RegretCurves({ study }: { study: Study }) {
  const [measure, setMeasure] = useState<'regret' | 'regretAgainstAverageRank'>('regret');
  // Chance is left out: its regret is so large that it would flatten the rest.
  const { all, panels } = seriesOf(study, measure);
  const quantity = points(measure === 'regret' ? 'Regret' : 'Difference in regret');
  const ends = all.flatMap(({ low = [], high = [] }) => [0, ...low, ...high]);
  const [lowest, highest] = [Math.min(...ends), Math.max(...ends)];
  const ticks = getNiceTickValues([lowest, highest], 7, true, 'snap125').filter(
    (_, index, round) => !(round[index + 1] <= lowest) && !(round[index - 1] >= highest),
  );
  return (
    <Figure
      id="regret"
      title="What stopping at the first k costs, held out"
      caption="Regret is the points between a dataset’s best algorithm and the best of the first k; lower is better."
      controls={
        <Segmented
          label="Regret"
          hideLabel
          value={measure}
          onChange={setMeasure}
          options={[
            { value: 'regret', label: 'Regret' },
            { value: 'regretAgainstAverageRank', label: 'Less average rank’s' },
          ]}
        />
      }
      numbers={curveNumbers(all, quantity)}
      download="whichfit-regret"
      view={{ less: measure === 'regret' ? '' : 'average-rank' }}
    >
      <Panels panels={panels} quantity={quantity} ticks={ticks} />
    </Figure>
  );
}
