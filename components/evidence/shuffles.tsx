import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { GRID, MARGIN, TOOLTIP, TooltipBox, xAxis, yAxis } from '@/components/charts/theme';
import { formatPercent } from '@/components/ui/format';
import { PERCENT_TICKS } from './curve-chart';
import type { NetworkProps } from './figure-one';
import { LANDMARK_LOOKS, Landmarks } from './landmarks';
import { PROTOCOL_LOOKS } from './recommenders';

const BIN = 5;
const BINS = 100 / BIN;
const LABEL = 'First pick is best (%)';

export function Shuffles({ replication: { networks, chance }, form }: NetworkProps) {
  const { shuffles } = networks[form];
  const bins = Array.from({ length: BINS }, (_, bin) => ({
    middle: BIN * (bin + 0.5),
    count: shuffles.filter((share) => Math.min(BINS - 1, Math.floor(share * BINS)) === bin).length,
  }));
  const { color } = PROTOCOL_LOOKS.protocol;
  const title = 'The paper’s protocol, shuffle by shuffle';
  return (
    <Figure
      id="shuffles"
      as="h3"
      title={title}
      caption={`The paper reports one split of its datasets. Over ${shuffles.length} splits, the same method gives from ${formatPercent(Math.min(...shuffles), 0)} to ${formatPercent(Math.max(...shuffles), 0)}, as the calibration datasets choose a wide kernel or a narrow one.`}
      legend={[{ label: 'Shuffles', color, shape: 'square' }, ...LANDMARK_LOOKS]}
      numbers={{
        columns: ['Shuffle', LABEL],
        rows: shuffles.map((share, index) => [index + 1, 100 * share]),
        digits: 1,
      }}
      download="whichfit-shuffles"
    >
      <BarChart
        responsive
        width="100%"
        height={300}
        data={bins}
        margin={MARGIN}
        barCategoryGap={1}
        aria-label={title}
      >
        <CartesianGrid {...GRID} vertical={false} />
        <XAxis dataKey="middle" type="number" {...xAxis(LABEL)} domain={[0, 100]} ticks={PERCENT_TICKS} />
        <YAxis {...yAxis('Shuffles')} allowDecimals={false} />
        <Tooltip
          {...TOOLTIP}
          content={({ label, payload }) => (
            <TooltipBox
              title={`${Number(label) - BIN / 2} to ${Number(label) + BIN / 2}%`}
              lines={[['Shuffles', payload[0]?.value]]}
            />
          )}
        />
        <Bar dataKey="count" fill={color} isAnimationActive={false} />
        <Landmarks axis="x" chance={chance[0]} />
      </BarChart>
    </Figure>
  );
}
