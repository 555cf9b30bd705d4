import { Figure } from '@/components/charts/figure';
import { formatList, formatPercent } from '@/components/ui/format';
import type { NetworkForm, Replication } from '@/lib/studies/evidence-types';
import { PAPER_TOP_K } from '@/lib/studies/replication/published';
import { CurveChart, curveNumbers, PERCENT_TICKS, share, type Series } from './curve-chart';
import { CHANCE_LOOK, PROTOCOL_LOOKS, RECOMMENDER_LOOKS } from './recommenders';

export interface NetworkProps {
  replication: Replication;
  form: NetworkForm;
}

const QUANTITY = share('Best found');

const firstThree = (values: readonly number[]) =>
  formatList(values.slice(0, 3).map((value) => formatPercent(value, 0)));

export function FigureOne({ replication, form }: NetworkProps) {
  const { datasets, averageRank, chance, networks } = replication;
  const { heldOut, protocol, shuffles } = networks[form];
  const series: Series[] = [
    { ...PROTOCOL_LOOKS.heldOut, ...heldOut.topK },
    { ...PROTOCOL_LOOKS.protocol, ...protocol.topK },
    { ...PROTOCOL_LOOKS.published, value: PAPER_TOP_K },
    { ...RECOMMENDER_LOOKS['average-rank'], value: averageRank, label: 'Average rank, held out' },
    { ...CHANCE_LOOK, value: chance },
  ];
  return (
    <Figure
      id="figure-1"
      as="h3"
      title="Figure 1: the best algorithm among the network’s first k"
      caption={`Held out, for k = 1, 2 and 3: ${firstThree(heldOut.topK.value)} of ${datasets} datasets, with a 95% interval. Under the paper’s protocol: ${firstThree(protocol.topK.value)}, the mean of ${shuffles.length} shuffles, with a band that holds 95% of them. The paper published ${firstThree(PAPER_TOP_K)}. Any algorithm that ties for best counts.`}
      legend={series}
      numbers={curveNumbers(series, QUANTITY)}
      download="whichfit-figure-1"
    >
      <CurveChart title="Figure 1" series={series} quantity={QUANTITY} ticks={PERCENT_TICKS} height={340} />
    </Figure>
  );
}
