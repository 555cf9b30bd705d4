// Writes a Python script that rebuilds one result from the cleaned table.
import { InputError } from '@/lib/core/errors';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import { learnerById } from '@/lib/learners/registry';
import type { Settings } from '@/lib/learners/types';
import type { Analysis } from '../pipeline';
import type { DoneResult } from '../report';
import { scriptColumns, tooEarlyIn } from './columns';
import { judgingParts } from './judging';
import { learningParts } from './learning';
import { noScriptMessage, PYTHON_MODELS, SCRIPTED_ALGORITHMS, type PythonModel } from './models';
import { importBlock, lines, listConstant, listOf, literal, type Part } from './python';
import { guarded, headingsOf } from './table';

export { cleanedRows, cleanedTable } from './table';
export { SCRIPTED_ALGORITHMS };

export type ScriptedResult = Pick<DoneResult, 'algorithm' | 'score' | 'settings' | 'foldSettings' | 'sample'>;

const READING: Part = {
  imports: ['import sys', 'import numpy as np', 'import pandas as pd'],
  code: `def read(path, columns, remedy):
    """Only an empty cell is missing, and text stays text."""
    try:
        table = pd.read_csv(path, dtype=str, na_filter=False)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read {path} ({error}). {remedy}")
    if list(table) != columns:
        sys.exit(f"{path} does not have this script's columns. {remedy}")
    numbers = set(NUMBERS)
    return table, pd.DataFrame({
        name: [float(cell or "nan") for cell in table[name]] if name in numbers else table[name] for name in PREDICTORS
    })`,
};

const GET_TABLE =
  'This script reads the cleaned table, not your own file. Download it from the Export tab, or run `whichfit script`.';
const GET_ROWS = 'Clean new rows first: on the Export tab, or with `whichfit script --new-rows`.';

function mainPart(analysis: Analysis, { score, sample }: ScriptedResult): Part {
  const { metric, task } = analysis;
  const { row, note } = headingsOf(analysis);
  return {
    imports: ['import csv', 'import pathlib'],
    code: lines(
      `if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else pathlib.Path(__file__).with_suffix(".csv")
    table, x = read(path, [*PREDICTORS, TARGET, *FOLDS], GET_TABLE)
    y = table[TARGET].map(CLASSES.index).to_numpy(int)
    if len(sys.argv) > 2:
        rows, new = read(sys.argv[2], [${literal(row)}, *PREDICTORS, ${literal(note)}], GET_ROWS)

    score, calibrate = cross_validate(table, x, y)
    report = sys.stderr if len(sys.argv) > 2 else sys.stdout
    print(f"Rows: {len(y)} (WhichFit used ${task.problem.rows})", file=report)
    print(f"Cross-validated ${METRIC_NAMES[metric]}: {score:.4f} (WhichFit got ${score.toFixed(4)})", file=report)
`,
      sample
        ? `    used = (table[FOLDS] == "train").any(axis=1).to_numpy()  # The sample that it was scored with.
    model = fit(x[used], y[used], **SETTINGS)`
        : '    model = fit(x, y, **SETTINGS)',
      `    if len(sys.argv) > 2:
        chances = calibrate(scores_of(model, new))`,
      metric === 'balanced-accuracy'
        ? '        labels = (chances / shares_of(y)).argmax(axis=1)  # Every class counts equally, however rare.'
        : '        labels = chances.argmax(axis=1)',
      `        out = pd.DataFrame(chances.round(6), columns=[f"probability_{label}" for label in CLASSES])
        out.insert(0, f"predicted_{TARGET}", [CLASSES[label] for label in labels])
        out = pd.concat([rows.iloc[:, 0], out, rows.iloc[:, -1]], axis=1)
        out.to_csv(sys.stdout.buffer, index=False, quoting=csv.QUOTE_NONNUMERIC)`,
    ),
  };
}

function constants(analysis: Analysis, model: PythonModel, result: ScriptedResult): string {
  const { problem } = analysis.task;
  const { predictors, target, folds } = headingsOf(analysis);
  const columns = scriptColumns(problem);
  const ofType = (type: string) => predictors.filter((_, index) => columns[index].type === type);
  const unused = analysis.plan.splits.map(({ train }) => {
    const isEarly = tooEarlyIn(problem, train.rows);
    // A model needs a column, even one that says nothing.
    return isEarly.includes(false) ? predictors.filter((_, index) => isEarly[index]) : [];
  });
  const dictionary = (given: Settings) => {
    const settings = { ...learnerById(result.algorithm).defaults, ...given };
    const written = Object.entries(model.parameters(settings)).map(
      ([name, value]) => `${name}=${literal(value)}`,
    );
    return `dict(${[...written, ...(settings.scaling === 'standard' ? ['standardise=True'] : [])].join(', ')})`;
  };
  return lines(
    listConstant('PREDICTORS', predictors),
    listConstant('NOMINAL', ofType('nominal')),
    listConstant('TEXTS', ofType('text')),
    'NUMBERS = [name for name in PREDICTORS if name not in NOMINAL + TEXTS]',
    `TARGET = ${literal(target)}`,
    listConstant('CLASSES', problem.classes.map(guarded)),
    listConstant('FOLDS', folds),
    `SETTINGS = ${dictionary(result.settings)}`,
    result.foldSettings
      ? lines(
          '# Each fold was tuned on its own training rows, which keeps the score honest.',
          'FOLD_SETTINGS = [',
          ...result.foldSettings.map((settings) => `    ${dictionary(settings)},`),
          ']',
        )
      : 'FOLD_SETTINGS = [SETTINGS] * len(FOLDS)',
    `UNUSED = [${unused.map(listOf).join(', ')}]  # Parts of dates that have not yet recurred in each fold.`,
    `GET_TABLE = ${literal(GET_TABLE)}`,
    `GET_ROWS = ${literal(GET_ROWS)}`,
  );
}

export function pythonScript(analysis: Analysis, result: ScriptedResult): string {
  const model = PYTHON_MODELS.get(result.algorithm);
  if (!model) throw new InputError('no-script', noScriptMessage(result.algorithm));
  const { problem } = analysis.task;
  const has = (type: string) => problem.predictors.some((column) => column.type === type);
  const parts = [
    READING,
    ...learningParts({ ...problem, predictors: scriptColumns(problem) }, model, analysis.seed),
    ...judgingParts(analysis, model),
    mainPart(analysis, result),
  ];
  const heading = lines(
    `"""${learnerById(result.algorithm).name}, as WhichFit ran it: scored on the same folds, then fitted to the table.`,
    '',
    `    pip install pandas scikit-learn${model.module.startsWith('sklearn') ? '' : ` ${model.module}`}`,
    '    python THIS_SCRIPT [CLEANED_TABLE [CLEANED_NEW_ROWS]]',
    '',
    "The table is WhichFit's cleaned copy of your file: by default, the .csv file with this script's name.",
    'In it, dates are days since 1970, followed by their parts, and ordered levels are ranks from 0.',
    'Given new rows that WhichFit has cleaned too, it prints their classes and probabilities as CSV.',
    analysis.known &&
      "It treats every row as a new subject's. Only the saved model uses what it knows of earlier subjects.",
    model.seeded && 'Python draws its own random numbers, so its score will differ a little.',
    has('text') &&
      "Free text is read by scikit-learn's TF-IDF, and not as WhichFit reads it, so the score will differ.",
    '"""',
    '',
    importBlock(parts),
    '',
    constants(analysis, model, result),
  );
  return `${[heading, ...parts.map((part) => part.code)].join('\n\n\n')}\n`;
}
