import { Figure } from '@/components/charts/figure';
import { formatList, formatPercent } from '@/components/ui/format';
import type { Study } from '@/lib/studies/evidence-types';
import { CurveChart, curveNumbers, PERCENT_TICKS, share, type Series } from './curve-chart';
import { PAPER_TOP_K } from './paper';
import { CHANCE_LOOK, RECOMMENDER_LOOKS, recordOf } from './recommenders';

const QUANTITY = share('Best found');

const firstThree = (values: readonly number[]) =>
  formatList(values.slice(0, 3).map((value) => formatPercent(value, 0)));

export function FigureOne({ study }: { study: Study }) {
  const [heldOut, paperProtocol, averageRank] = [
    recordOf(study, 'pnn').topK,
    study.paperProtocol.topK,
    recordOf(study, 'average-rank').topK,
  ];
  const series: Series[] = [
    { ...RECOMMENDER_LOOKS.pnn, ...heldOut, label: 'Held out' },
    { ...RECOMMENDER_LOOKS.pnn, ...paperProtocol, label: 'The paper’s protocol', hollow: true, dash: '6 4' },
    {
      label: 'Published (six algorithms, 57 datasets)',
      color: 'var(--color-warn)',
      shape: 'star',
      dash: '0',
      value: PAPER_TOP_K,
    },
    { ...RECOMMENDER_LOOKS['average-rank'], value: averageRank.value, label: 'Average rank, held out' },
    { ...CHANCE_LOOK, value: study.chance.topK },
  ];
  return (
    <Figure
      id="figure-1"
      as="h3"
      title="Figure 1: the best algorithm among the network’s first k"
      caption={`Held out, for k = 1, 2 and 3: ${firstThree(heldOut.value)} of ${study.datasets} datasets, where average rank gets ${firstThree(averageRank.value)}. Under the paper’s protocol: ${firstThree(paperProtocol.value)}. The paper published ${firstThree(PAPER_TOP_K)}.`}
      legend={series}
      numbers={curveNumbers(series, QUANTITY)}
      download="whichfit-figure-1"
    >
      <CurveChart title="Figure 1" series={series} quantity={QUANTITY} ticks={PERCENT_TICKS} height={340} />
    </Figure>
  );
}
