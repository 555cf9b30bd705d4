import { Card } from '@/components/ui/card';
import { useCatalog } from '@/components/ui/catalog';
import { capitalise } from '@/components/ui/format';
import type { Comparison } from '@/lib/studies/comparison/compare';
import { HeatTable } from './heat-table';

/** A shift of this share of the field gets the strongest tint. */
const LARGE_SHIFT = 1 / 5;

export function RanksByKind({ comparison: { standings, kinds, datasets } }: { comparison: Comparison }) {
  const columns = [{ label: 'all datasets', datasets }, ...kinds];
  return (
    <Card
      id="kinds"
      title="Where each wins and loses"
      description="Mean rank on each kind of table; lower is better. Blue is better than that algorithm’s usual rank, and amber is worse."
    >
      <HeatTable
        caption="Mean rank on each kind of table"
        corner="Algorithm"
        headers={columns.map((kind) => (
          <>
            {capitalise(kind.label)} <span className="block font-normal">({kind.datasets})</span>
          </>
        ))}
        rows={standings.map(({ algorithm, meanRank, rankByKind }) => ({
          algorithm,
          cells: [meanRank, ...rankByKind].map((rank, column) => ({
            text: rank.toFixed(1),
            heat: (meanRank - rank) / (LARGE_SHIFT * standings.length),
            title: `${capitalise(columns[column].label)}: ${rank.toFixed(2)}, against ${meanRank.toFixed(2)} overall`,
          })),
        }))}
      />
    </Card>
  );
}

export function HeadToHead({ comparison: { standings, datasets } }: { comparison: Comparison }) {
  const catalog = useCatalog();
  const names = standings.map(({ algorithm }) => catalog.algorithm(algorithm).name);
  return (
    <Card
      id="head-to-head"
      title="Head to head"
      description={`On how many of the ${datasets} datasets the row’s algorithm beat the column’s. Blue is more wins than losses, and amber is fewer.`}
    >
      <HeatTable
        caption="Wins against each other algorithm"
        corner="Algorithm"
        headers={names}
        narrow
        rows={standings.map(({ algorithm, beats }, row) => ({
          algorithm,
          cells: beats.map((wins, column) => {
            const losses = standings[column].beats[row];
            const title = `${names[row]} against ${names[column]}: ${wins} won, ${datasets - wins - losses} tied, ${losses} lost`;
            return row === column ? null : { text: String(wins), heat: (wins - losses) / datasets, title };
          }),
        }))}
      />
    </Card>
  );
}
