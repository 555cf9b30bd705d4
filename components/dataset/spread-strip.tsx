import { formatTick } from '@/components/charts/theme';
import { formatPercent } from '@/components/ui/format';
import { shorten } from './spreads';

const BINS = 30;
const HEIGHT = 22;

/** Long-tailed measures get a logarithm-like scale, so that their bulk is not squeezed into one bar. */
function scaleFor(spread: number[]): (value: number) => number {
  const [low, high] = [spread[0], spread[spread.length - 1]];
  const typical = Math.abs(spread[spread.length >> 2]) || 1;
  const stretch = high > 20 * typical && high > 10 ? (value: number) => Math.asinh(value / typical) : Number;
  return (value) =>
    Math.min(1, Math.max(0, (stretch(value) - stretch(low)) / (stretch(high) - stretch(low) || 1)));
}

function placeInWords(value: number, spread: number[]): string {
  const shareWhere = (test: (other: number) => boolean) => spread.filter(test).length / spread.length;
  const [below, above] = [shareWhere((other) => other < value), shareWhere((other) => other > value)];
  if (below + above < 0.8) return `same as ${formatPercent(1 - below - above, 0)}`;
  const share = formatPercent(Math.min(0.99, Math.max(below, above)), 0);
  return below >= above ? `higher than ${share}` : `lower than ${share}`;
}

/** The corpus's histogram of one measure, with a line at this table's value. */
export function SpreadStrip({ value, spread }: { value: number; spread: number[] }) {
  const position = scaleFor(spread);
  const counts = new Array<number>(BINS).fill(0);
  for (const other of spread) counts[Math.min(BINS - 1, Math.floor(position(other) * BINS))]++;
  const tallest = Math.max(...counts);
  const bars = counts.map(
    (count, bin) => `M${bin} ${HEIGHT}v${-Math.ceil(((HEIGHT - 4) * count) / tallest)}h.85V${HEIGHT}`,
  );
  return (
    <div>
      <svg
        viewBox={`0 0 ${BINS} ${HEIGHT}`}
        preserveAspectRatio="none"
        height={HEIGHT}
        className="w-full overflow-visible border-b"
        aria-hidden
      >
        <path d={bars.join('')} className="fill-line-strong" />
        <path
          d={`M${(position(value) * BINS).toFixed(2)} 0V${HEIGHT}`}
          className="stroke-accent"
          strokeWidth={2.5}
          strokeLinecap="round"
          vectorEffect="non-scaling-stroke"
        />
      </svg>
      <p className="text-muted mt-0.5 flex justify-between gap-2 text-[0.6875rem] whitespace-nowrap tabular-nums">
        <span aria-hidden>{formatTick(spread[0])}</span>
        <span className="text-ink">
          {placeInWords(shorten(value), spread)}
          <span className="sr-only"> of the corpus</span>
        </span>
        <span aria-hidden>{formatTick(spread[spread.length - 1])}</span>
      </p>
    </div>
  );
}
