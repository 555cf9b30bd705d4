import { LineChart, usePlotArea, useXAxisScale, XAxis } from 'recharts';
import { Figure } from '@/components/charts/figure';
import { AXIS, INK, MUTED, shortened, xAxis } from '@/components/charts/theme';
import { statementOfP } from '@/components/regression/format';
import { useCatalog } from '@/components/ui/catalog';
import { MARKER_PATHS } from '@/components/ui/marker';
import type { Comparison } from '@/lib/studies/comparison/compare';

const ROW_HEIGHT = 24;
const BAR_GAP = 9;
const RULER_HEIGHT = 26;
const AXIS_HEIGHT = 46;
/** Room for a name's letter, and for the mean rank after it. */
const [LETTER_WIDTH, RANK_WIDTH] = [6.2, 48];

const barsHeight = ({ runs }: Comparison) => (runs.length + 1) * BAR_GAP;

/** Demšar's diagram, with every name on one side so that it fits a phone. */
function Diagram({ comparison }: { comparison: Comparison }) {
  const catalog = useCatalog();
  const [scale, area] = [useXAxisScale(), usePlotArea()];
  if (!scale || !area) return null;
  const { standings, runs, criticalDifference } = comparison;
  const at = (rank: number) => scale(rank) ?? 0;
  const rulerEnd = area.x + criticalDifference * (at(2) - at(1));
  return (
    <g fontSize={12}>
      <text x={area.x - 10} y={10} dy="0.35em" textAnchor="end" fill={MUTED}>
        Critical difference {criticalDifference.toFixed(2)}
      </text>
      <path d={`M${area.x} 6v8m0-4H${rulerEnd}m0-4v8`} stroke={INK} strokeWidth={1.5} fill="none" />
      {standings.map(({ algorithm, meanRank }, row) => {
        const { name, color, shape } = catalog.algorithm(algorithm);
        const y = area.y + barsHeight(comparison) + (row + 0.5) * ROW_HEIGHT;
        return (
          <g key={algorithm}>
            <text x={0} y={y} dy="0.35em" fill={INK}>
              {shortened(name)}
            </text>
            <text x={area.x - 10} y={y} dy="0.35em" textAnchor="end" fill={MUTED}>
              {meanRank.toFixed(2)}
            </text>
            <path
              d={`M${area.x - 4} ${y}H${at(meanRank)}V${area.y}`}
              fill="none"
              stroke={color}
              strokeWidth={1.5}
            />
            <path d={MARKER_PATHS[shape]} transform={`translate(${at(meanRank)} ${y})`} fill={color} />
          </g>
        );
      })}
      {runs.map(([first, last], bar) => (
        <path
          key={first}
          d={`M${at(standings[first].meanRank) - 2} ${area.y + (bar + 1) * BAR_GAP}H${at(standings[last].meanRank) + 2}`}
          stroke={INK}
          strokeWidth={4}
          strokeLinecap="round"
        />
      ))}
    </g>
  );
}

export function CriticalDifference({ comparison, metric }: { comparison: Comparison; metric: string }) {
  const catalog = useCatalog();
  const { standings, datasets, chiSquare, f, p } = comparison;
  const [first, last] = [
    Math.floor(standings[0].meanRank),
    Math.ceil(standings[standings.length - 1].meanRank),
  ];
  const ticks = Array.from({ length: Math.max(2, last - first + 1) }, (_, step) => first + step);
  const names = standings.map(({ algorithm }) => shortened(catalog.algorithm(algorithm).name));
  const labelWidth = RANK_WIDTH + LETTER_WIDTH * Math.max(...names.map(({ length }) => length));
  const axis = xAxis('Mean rank (1 is best)');
  return (
    <Figure
      id="ranks"
      title="Mean rank"
      caption={`Algorithms joined by a thick bar cannot be told apart (Nemenyi’s test at 5%). Friedman’s test of no difference at all: χ² = ${chiSquare.toFixed(1)}, F = ${f.toFixed(1)}, ${statementOfP(p)}.`}
      numbers={{
        columns: [
          'Algorithm',
          'Mean rank',
          'Share of wins (%)',
          `Mean ${metric} (%)`,
          'Points behind the best',
        ],
        rows: standings.map((standing) => [
          catalog.algorithm(standing.algorithm).name,
          standing.meanRank,
          (100 * standing.wins) / datasets,
          100 * standing.meanScore,
          100 * standing.meanRegret,
        ]),
        digits: 2,
      }}
      download="whichfit-mean-ranks"
    >
      <LineChart
        responsive
        width="100%"
        height={RULER_HEIGHT + AXIS_HEIGHT + barsHeight(comparison) + standings.length * ROW_HEIGHT + 4}
        data={standings}
        margin={{ top: RULER_HEIGHT, right: 12, bottom: 0, left: labelWidth }}
        accessibilityLayer={false}
        role="img"
        aria-label="Critical-difference diagram"
      >
        <XAxis
          type="number"
          dataKey="meanRank"
          {...axis}
          label={{ ...axis.label, position: 'insideTop' }}
          orientation="top"
          domain={[first, ticks[ticks.length - 1]]}
          ticks={ticks}
          tickLine={{ stroke: AXIS.stroke }}
        />
        <Diagram comparison={comparison} />
      </LineChart>
    </Figure>
  );
}
