import { CartesianGrid, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { MarkedLine } from '@/components/charts/marked-line';
import { logScale } from '@/components/charts/scales';
import { GRID, MARGIN, TOOLTIP, TooltipBox, xAxis, yAxis } from '@/components/charts/theme';
import { PERCENT_TICKS } from './curve-chart';
import type { NetworkProps } from './figure-one';
import { LANDMARK_LOOKS, Landmarks } from './landmarks';
import { PROTOCOL_LOOKS } from './recommenders';

const LINES = ['training', 'protocol', 'heldOut'] as const;
const LOOKS = LINES.map((line) => PROTOCOL_LOOKS[line]);

export function Smoothing({ replication: { networks, chance }, form }: NetworkProps) {
  const data = networks[form].smoothing.map((point) => ({
    width: point.width,
    values: LINES.map((line) => 100 * point[line]),
  }));
  const title = 'Where a high score comes from';
  return (
    <Figure
      id="smoothing"
      as="h3"
      title={title}
      caption="A narrow kernel looks up the nearest dataset, and for a training dataset that is itself. Four in five of the datasets that the paper’s protocol scores are such. Held out, there is nothing to recall."
      legend={[...LOOKS, ...LANDMARK_LOOKS]}
      numbers={{
        columns: ['Smoothing', ...LOOKS.map(({ label }) => `${label} (%)`)],
        rows: data.map(({ width, values }) => [String(width), ...values]),
        digits: 1,
      }}
      download="whichfit-smoothing"
    >
      <LineChart responsive width="100%" height={300} data={data} margin={MARGIN} aria-label={title}>
        <CartesianGrid {...GRID} vertical={false} />
        <XAxis
          dataKey="width"
          type="number"
          {...xAxis('Smoothing: the kernel’s width')}
          {...logScale(data.map(({ width }) => width))}
        />
        <YAxis {...yAxis('First pick is best (%)')} domain={[0, 100]} ticks={PERCENT_TICKS} />
        <Tooltip
          {...TOOLTIP}
          content={({ label }) => {
            const values = data.find(({ width }) => width === label)?.values ?? [];
            const lines = values.map((value, line) => [LOOKS[line].label, `${value.toFixed(1)}%`] as const);
            return <TooltipBox title={`Smoothing ${label}`} lines={lines} />;
          }}
        />
        <Landmarks axis="y" chance={chance[0]} />
        {LOOKS.map((look, line) => (
          <MarkedLine key={look.label} dataKey={`values.${line}`} look={look} />
        ))}
      </LineChart>
    </Figure>
  );
}
