// The meta-feature models on someone else's table: ASlib's scenario OPENML-WEKA-2017, on its own ten folds.
import { join } from 'node:path';
import { formatTable } from '@/lib/cli/text-table';
import { averageRankMerits, type Example } from '@/lib/recommend/examples';
import { fitForest } from '@/lib/recommend/forest';
import { calibrateNetwork, fitNetwork } from '@/lib/recommend/network';
import { scoreRankings } from '@/lib/studies/track-record';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { isNumberColumn } from '@/lib/table/types';
import { SHARED } from '../support/reference';

type Row = Record<string, string | number | null>;

async function readRows(file: string): Promise<Row[]> {
  const path = join(SHARED, 'aslib-openml-weka-2017', file);
  const { rows, columns } = await readTable(fileSource(path), { asIs: true, missing: ['NaN'] });
  return Array.from({ length: rows }, (_, row) =>
    Object.fromEntries(
      columns.map((column) => {
        const cell = isNumberColumn(column) ? column.values[row] : column.levels[column.codes[row]];
        return [column.name, Number.isNaN(cell) ? null : cell];
      }),
    ),
  );
}

const [runs, folds, features] = await Promise.all(
  ['algorithm_runs.arff', 'cv.arff', 'feature_values.arff'].map(readRows),
);
const algorithms = [...new Set(runs.map((run) => String(run.algorithm)))];
const inputs = Object.keys(features[0]).filter((name) => !['instance_id', 'repetition'].includes(name));
const tasks = features.map((row) => {
  const ofTask = (other: Row) => String(other.instance_id) === String(row.instance_id);
  const own = runs.filter(ofTask);
  return {
    family: String(row.instance_id),
    fold: folds.find(ofTask)?.fold,
    features: Object.fromEntries(inputs.map((name) => [name, row[name] === null ? null : Number(row[name])])),
    scores: algorithms.map((id) => Number(own.find((run) => run.algorithm === id)?.predictive_accuracy)),
  };
});

function rankHeldOut(fit: (training: Example[]) => (features: Example['features']) => number[]) {
  return [...new Set(tasks.map(({ fold }) => fold))].flatMap((fold) => {
    const model = fit(tasks.filter((task) => task.fold !== fold));
    return tasks
      .filter((task) => task.fold === fold)
      .map((task) => ({ ...task, merits: model(task.features) }));
  });
}

const rankings = {
  'average-rank': rankHeldOut((training) => () => averageRankMerits(training)),
  pnn: rankHeldOut((training) => fitNetwork(training, calibrateNetwork(training, inputs), inputs)),
  forest: rankHeldOut((training) => {
    const forest = fitForest(training, inputs);
    return (own) => forest(own).merits;
  }),
};
const rows = Object.entries(rankings).map(([name, ranked]) => {
  const { regret, regretAgainstAverageRank: paired } = scoreRankings(ranked, rankings['average-rank']);
  const [first, third, value, low, high] = [
    regret.value[0],
    regret.value[2],
    paired.value[0],
    paired.low[0],
    paired.high[0],
  ].map((points) => points.toFixed(2));
  return [name, `${first} / ${third}`, `${value} (${low} to ${high})`];
});
console.log(`${tasks.length} tasks, ${algorithms.length} algorithms, ${inputs.length} meta-features`);
console.log(formatTable(['Recommender', 'Regret at 1 / 3', 'At 1, less average rank'], 'lrr', rows));
