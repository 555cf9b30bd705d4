import { Figure } from '@/components/charts/figure';
import type { LegendItem } from '@/components/charts/legend';
import { PointChart, type ChartPoint } from '@/components/charts/point-chart';
import { linearScale } from '@/components/charts/scales';
import { MUTED } from '@/components/charts/theme';
import { useCatalog, type AlgorithmLook } from '@/components/ui/catalog';
import { formatList, formatNumber, formatPercent } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import type { MapAxis } from '@/lib/studies/map';
import type { CorpusIndex, Entry, OwnPlace } from './entries';
import { valueOf } from './filters';
import { OWN_MARK, OWN_NAMED } from './own-mark';

interface CorpusMapProps {
  index: CorpusIndex;
  entries: readonly Entry[];
  own: readonly OwnPlace[];
  colour: string;
  onColour(colour: string): void;
}

interface Colouring {
  legend: LegendItem[];
  markOf(entry: Entry): LegendItem;
}

const NEAR_BEST = 90;
const MIDWAY = 50;
const NOT_RUN = { label: 'Not run', color: 'var(--color-line-strong)', hollow: true };

function byWinner(algorithms: readonly AlgorithmLook[]): Colouring {
  const marks = new Map(algorithms.map(({ id, name, color, shape }) => [id, { label: name, color, shape }]));
  const tie = { label: 'A tie', color: 'var(--color-line-strong)', hollow: true };
  return {
    legend: [...marks.values(), tie],
    markOf: ({ winners }) => (winners.length === 1 && marks.get(winners[0])) || tie,
  };
}

function byPerformance({ color, shape }: AlgorithmLook, position: number): Colouring {
  const legend: LegendItem[] = [
    { label: `At or near the best (${NEAR_BEST} to 100%)`, color, shape },
    { label: `Upper half (${MIDWAY} to ${NEAR_BEST - 1}%)`, color, shape, hollow: true },
    {
      label: `Nearer the worst (under ${MIDWAY}%)`,
      color: MUTED,
      shape: shape === 'cross' ? 'circle' : 'cross',
    },
  ];
  return {
    legend: [...legend, NOT_RUN],
    markOf({ relative: { [position]: share } }) {
      return share === null ? NOT_RUN : legend[share >= NEAR_BEST ? 0 : share >= MIDWAY ? 1 : 2];
    },
  };
}

export function CorpusMap({ index, entries, own, colour, onColour }: CorpusMapProps) {
  const catalog = useCatalog();
  const algorithms = index.algorithms.map(catalog.algorithm);
  const position = index.algorithms.indexOf(colour);
  const algorithm = position < 0 ? null : algorithms[position];
  const { legend, markOf } = algorithm ? byPerformance(algorithm, position) : byWinner(algorithms);
  const marked = new Set(index.entries.map(markOf));
  const used = legend.filter((item) => marked.has(item));
  const colouredBy = algorithm ? `${algorithm.name}, relative (%)` : 'Winner';
  const shownOf = ({ relative, winners }: Entry) =>
    algorithm ? relative[position] : formatList(winners.map((id) => catalog.algorithm(id).name));

  const ownEntries = entries.filter(({ ownDataset }) => ownDataset).slice(-OWN_NAMED);
  const points = [
    ...entries.map((entry): ChartPoint => ({
      ...markOf(entry),
      ...(entry.ownDataset && { large: true, named: ownEntries.includes(entry) }),
      name: entry.title,
      x: entry.place[0],
      y: entry.place[1],
      href: `/corpus/${entry.id}`,
      tooltip: [
        [colouredBy, shownOf(entry)],
        ...['instances', 'attributes', 'classes'].map(
          (id) => [catalog.measure(id).name, formatNumber(valueOf(entry, index.measures, id))] as const,
        ),
      ],
    })),
    ...own.map(({ id, name, place: [x, y] }, age): ChartPoint => ({
      ...OWN_MARK,
      name,
      x,
      y,
      named: age < OWN_NAMED,
      href: `/datasets/${id}`,
      tooltip: [['Your dataset', '']],
    })),
  ];
  // The scales cover the whole corpus, so a filter moves no point.
  const [x, y] = index.axes.map(({ loadings: [heaviest] }, axis) => ({
    ...linearScale([...index.entries, ...own].map(({ place }) => place[axis])),
    label: `Component ${axis + 1}: ${catalog.measure(heaviest.measure).name} →`,
  }));
  const meaning = ({ loadings }: MapAxis) =>
    formatList(
      loadings.map(
        ({ measure, weight }) => `“${catalog.measure(measure).name}” ${weight > 0 ? 'rises' : 'falls'}`,
      ),
    );
  const [across, up] = index.axes;

  return (
    <Figure
      id="map"
      title="Map of the corpus"
      caption={
        algorithm
          ? `Similar tables lie close together. Relative performance places ${algorithm.name} between the worst algorithm on a dataset (0%) and the best (100%).`
          : 'Similar tables lie close together. Choose a point to open its dataset.' +
            (ownEntries.length > 0 ? ' Your own are drawn larger.' : '')
      }
      controls={
        <Select
          label="Colour by"
          value={algorithm?.id ?? ''}
          onChange={onColour}
          options={[
            { value: '', label: 'Winner' },
            ...algorithms.map(({ id, name }) => ({ value: id, label: `How well ${name} does` })),
          ]}
        />
      }
      legend={own.length > 0 ? [...used, { label: 'Yours, not in the corpus', ...OWN_MARK }] : used}
      numbers={{
        columns: ['Dataset', 'Component 1', 'Component 2', colouredBy],
        rows: [
          ...entries.map((entry) => [entry.title, ...entry.place, shownOf(entry)]),
          ...own.map(({ name, place }) => [name, ...place, null]),
        ],
        links: points.map(({ href }) => href),
        digits: 2,
      }}
      download="whichfit-corpus-map"
    >
      <PointChart title="Map of the corpus" points={points} x={x} y={y} height={420} />
      <p className="text-muted mt-1 text-xs">
        To the right, {meaning(across)}. Towards the top, {meaning(up)}. These two principal components hold{' '}
        {formatPercent(across.explained + up.explained, 0)} of the variation in the meta-features’
        percentiles.
      </p>
    </Figure>
  );
}
