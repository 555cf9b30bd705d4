// Partial dependence (Friedman, 2001): a model's mean chances when one column is set alike in every row.
import { createRandom } from '@/lib/core/random';
import { mean } from '@/lib/core/statistics';
import { printed } from '@/lib/evaluation/diagnostics';
import { sampleFrame } from '@/lib/evaluation/folds';
import { classColumn } from '@/lib/evaluation/metrics';
import { isText } from '@/lib/features/text/size';
import { probabilitiesOf } from '@/lib/model/predictor';
import type { Predictor } from '@/lib/model/types';
import { allRows, takeColumn } from '@/lib/table/rows';
import type { Column, Problem } from '@/lib/table/types';
import { swingOf, type ColumnEffect, type Effects } from './column-effect';
import { walksAlong } from './stops';

const MOST_COLUMNS = 6;
const ROWS_FOR_STOPS = 20_000;
const MOST_ROWS = 300;
const FEWEST_ROWS = 50;
/** Bounds the cells predicted at each stop of a wide table. */
const MOST_CELLS = 15_000;

/** `important` names columns, the most important first. Text has words in place of an axis. */
export function effectsOf(
  problem: Problem,
  predictor: Predictor,
  important: string[],
  seed: number,
): Effects {
  const { predictors, classes } = problem;
  const random = createRandom(seed, 'effects');
  const sample = (size: number) =>
    sampleFrame(problem, { columns: predictors, rows: allRows(problem.rows) }, size, random).rows;
  const many = sample(ROWS_FOR_STOPS);
  const few = sample(Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / predictors.length))));
  const intact = predictors.map((column) => takeColumn(column, few));
  const rows = allRows(few.length);

  function meanChances(columns: Column[]): number[] {
    const probabilities = probabilitiesOf(predictor, { columns, rows });
    return classes.map((_, k) => printed(mean(classColumn(probabilities, classes.length, k))));
  }

  function effectsAlong(index: number): ColumnEffect[] {
    const column = predictors[index];
    return walksAlong(column, many).map(({ part, stops, otherLevels }) => ({
      column: column.name,
      part,
      otherLevels,
      points: stops.map(({ label, value, donors }) => {
        const drawn = rows.map(() => donors[random.below(donors.length)]);
        return { label, value, chances: meanChances(intact.with(index, takeColumn(column, drawn))) };
      }),
    }));
  }

  const widestSwing = (effect: ColumnEffect) => Math.max(...classes.map((_, k) => swingOf(effect, k)));
  const columns = important
    .map((name) => predictors.findIndex((column) => column.name === name))
    .filter((index) => !isText(predictors[index]))
    .slice(0, MOST_COLUMNS)
    .flatMap((index) =>
      effectsAlong(index)
        .filter(({ points }) => points.length > 1)
        .sort((a, b) => widestSwing(b) - widestSwing(a))
        .slice(0, 1),
    );
  return { classes: [...classes], rows: few.length, average: meanChances(intact), columns };
}
