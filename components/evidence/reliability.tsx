import { ReferenceLine } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { PointChart } from '@/components/charts/point-chart';
import type { Scale } from '@/components/charts/scales';
import { GUIDE } from '@/components/charts/theme';
import { formatCount, formatPercent } from '@/components/ui/format';
import { Stat } from '@/components/ui/stat';
import { sum } from '@/lib/core/statistics';
import type { Study } from '@/lib/studies/evidence-types';
import { PERCENT_TICKS } from './curve-chart';
import { RECOMMENDER_LOOKS } from './recommenders';

const PERCENT: Scale = { scale: 'linear', domain: [0, 100], ticks: PERCENT_TICKS };
const [STATED, OBSERVED] = ['Stated chance (%)', 'How often it came true (%)'];

export function Reliability({ study: { reliability } }: { study: Study }) {
  const bins = reliability.bins.filter(({ count }) => count > 0);
  const statements = sum(bins.map(({ count }) => count));
  const gap =
    sum(bins.map(({ stated, observed, count }) => count * Math.abs(stated - observed))) / statements;
  const { color } = RECOMMENDER_LOOKS.trials;
  return (
    <Figure
      id="reliability"
      title="Can the stated chances be trusted?"
      caption="A recommendation gives each algorithm its chance of ending within a point of the best. Here similar chances are grouped and set against what happened, held out. Points on the diagonal are exactly right; below it, too confident."
      legend={[
        { label: 'A group of stated chances', color },
        { label: 'Perfectly reliable', color: GUIDE.stroke, dash: GUIDE.strokeDasharray },
      ]}
      numbers={{
        columns: [STATED, OBSERVED, 'Statements'],
        rows: bins.map(({ stated, observed, count }) => [100 * stated, 100 * observed, count]),
        digits: 1,
      }}
      download="whichfit-reliability"
    >
      <div className="grid items-center gap-x-12 gap-y-4 md:grid-cols-[minmax(0,32rem)_minmax(0,1fr)]">
        <PointChart
          title="Reliability of the stated chances"
          height={340}
          x={{ ...PERCENT, label: STATED }}
          y={{ ...PERCENT, label: OBSERVED }}
          points={bins.map(({ stated, observed, count }) => ({
            name: `Stated about ${formatPercent(stated, 0)}`,
            x: 100 * stated,
            y: 100 * observed,
            color,
            tooltip: [
              ['Came true', formatPercent(observed)],
              ['Statements', formatCount(count)],
            ],
          }))}
        >
          <ReferenceLine
            segment={[
              { x: 0, y: 0 },
              { x: 100, y: 100 },
            ]}
            {...GUIDE}
          />
        </PointChart>
        <dl className="grid gap-5">
          <Stat
            label="Mean gap between stated and observed"
            note={`Over ${formatCount(statements)} statements`}
          >
            {(100 * gap).toFixed(1)} points
          </Stat>
          <Stat
            label="Scores that fell in their stated 80% range"
            note="More means the ranges are too wide; less, too narrow"
          >
            {formatPercent(reliability.rangeCoverage)}
          </Stat>
        </dl>
      </div>
    </Figure>
  );
}
