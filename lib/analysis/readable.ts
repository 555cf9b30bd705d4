// A fitted learner in the terms of the user's own table.
import { sum } from '@/lib/core/statistics';
import { derive, derivedNames } from '@/lib/features/derivation';
import { encode, type Encoder } from '@/lib/features/encoding';
import { describeFitted, type Fitted } from '@/lib/evaluation/fitting';
import type { ReadableModel } from '@/lib/learners/types';
import { allRows, takeColumn } from '@/lib/table/rows';
import { isNumberColumn, type CategoryColumn, type Column, type Problem } from '@/lib/table/types';
import { levelsIn } from './stops';

type Coefficients = Extract<ReadableModel, { kind: 'coefficients' }>;

const MOST_LEVELS = 32;

/** What each level adds to each class's sum, less what the column adds to an average row. */
function levelEffects(
  column: CategoryColumn,
  name: string,
  outputs: Encoder['outputs'],
  weights: number[][],
) {
  const { stops, blanks } = levelsIn(column, allRows(column.codes.length), Infinity);
  const levels = stops.map(({ label, donors }) => ({ name: `${name} = ${label}`, donors }));
  if (blanks.length > 0) levels.unshift({ name: `${name} is missing`, donors: blanks });
  const examples = Int32Array.from(levels, ({ donors }) => donors[0]);
  const encoded = encode(
    { outputs: outputs.map((output) => ({ ...output, source: 0 })) },
    { columns: [takeColumn(column, examples)], rows: allRows(examples.length) },
  );
  const added = weights.map((own) =>
    levels.map((_, level) => sum(own.map((weight, j) => weight * encoded.columns[j][level]))),
  );
  const averages = added.map(
    (own) => sum(own.map((value, level) => value * levels[level].donors.length)) / column.codes.length,
  );
  const terms = levels
    .slice(0, MOST_LEVELS)
    .map(({ name }, level) => ({ name, weights: added.map((own, k) => own[level] - averages[k]) }));
  return { terms, averages };
}

/** A category's coefficients belong to an encoding that the user never sees, so its levels take their place. */
function byLevel(
  model: Coefficients,
  { outputs }: Encoder,
  columns: readonly Column[],
  names: readonly string[],
): Coefficients {
  const parts = columns.map((column, source) => {
    const own = [...outputs.keys()].filter((j) => outputs[j].source === source);
    if (isNumberColumn(column)) {
      const terms = own.map((j) => ({
        name: model.columns[j],
        weights: model.classes.map(({ weights }) => weights[j]),
      }));
      return { terms, averages: model.classes.map(() => 0) };
    }
    return levelEffects(
      column,
      names[source],
      own.map((j) => outputs[j]),
      model.classes.map(({ weights }) => own.map((j) => weights[j])),
    );
  });
  const terms = parts.flatMap((part) => part.terms);
  return {
    kind: 'coefficients',
    columns: terms.map(({ name }) => name),
    classes: model.classes.map(({ label, intercept }, k) => ({
      label,
      intercept: intercept + sum(parts.map(({ averages }) => averages[k])),
      weights: terms.map(({ weights }) => weights[k]),
    })),
  };
}

export function readableModel(fitted: Fitted, { predictors, classes }: Problem): ReadableModel | null {
  const { derivation, encoder } = fitted;
  const names = predictors.map(({ name }) => name);
  const model = describeFitted(fitted, names, classes);
  if (model?.kind !== 'coefficients' || !encoder) return model;
  if (!derivation) return byLevel(model, encoder, predictors, names);
  // No row's text needs scoring: only the derived categories are read.
  const { columns } = derive(derivation, { columns: predictors, rows: allRows(0) });
  return byLevel(model, encoder, columns, derivedNames(derivation, names, classes));
}
