// Writes a Python script that rebuilds one of an analysis's pipelines on the user's own file.
import { InputError } from '@/lib/core/errors';
import { METRIC_NAMES } from '@/lib/evaluation/types';
import { learnerById } from '@/lib/learners/registry';
import type { Settings } from '@/lib/learners/types';
import type { Analysis } from '../pipeline';
import type { Candidate } from '../report';
import { foldColumns, foldsPart, timesExpression } from './folds';
import { learningParts } from './learning';
import { PYTHON_MODELS, SCRIPTED_ALGORITHMS } from './models';
import { importBlock, lines, listOf, literal, type Part } from './python';
import { columnConstants, readingParts } from './reading';

export { SCRIPTED_ALGORITHMS };

const SCORING: Record<string, { metric: string; answers: string; score: string }> = {
  accuracy: { metric: 'accuracy_score', answers: 'predict', score: 'accuracy_score(actual, answers)' },
  'balanced-accuracy': {
    metric: 'balanced_accuracy_score',
    answers: 'predict',
    score: 'balanced_accuracy_score(actual, answers)',
  },
  auc: {
    metric: 'roc_auc_score',
    answers: 'class_scores',
    score: 'np.mean([roc_auc_score(actual == k, answers[:, k]) for k in np.unique(actual)])',
  },
};

/** Rows without a class go, and with them totals, notes and repeated headers. */
function labelledRows(analysis: Analysis): Part {
  const { options, task } = analysis;
  const [fold, time] = foldColumns(analysis);
  const labels = options.targetBins ? 'to_number(cells[TARGET])' : 'to_rank(cells[TARGET], CLASSES)';
  const sizes = listOf(task.dataset.classes.map(({ rows }) => rows));
  return {
    code: lines(
      'def read_labelled(path):',
      '    cells = read_cells(path)',
      `    cells = cells[${labels}.notna()]`,
      time &&
        analysis.task.holdout.time?.basis === 'chosen' &&
        `    cells = cells[${timesExpression(analysis, time)}.notna()]`,
      fold && `    cells = cells[cells[${literal(fold.name)}].notna()]`,
      options.targetBins
        ? `    # The target is cut into classes of these sizes, lowest first.
    values, ends = ${labels}.to_numpy(), np.cumsum(${sizes})
    return cells, np.searchsorted(np.sort(values)[ends[:-1] * len(values) // ends[-1] - 1], values)`
        : `    return cells, ${labels}.to_numpy(int)`,
    ),
  };
}

function mainPart({ metric, task }: Analysis): Part {
  const scoring = SCORING[metric];
  return {
    imports: [
      'import sys',
      'import numpy as np',
      'import pandas as pd',
      `from sklearn.metrics import ${scoring.metric}`,
    ],
    code: `if __name__ == "__main__":
    cells, y = read_labelled(sys.argv[1] if len(sys.argv) > 1 else FILE)
    x = to_predictors(cells)
    print(f"Rows: {len(y)} (WhichFit used ${task.problem.rows})")

    splits = list(folds(cells, x, y))
    actual = np.concatenate([y[test] for _, test in splits])
    answers = np.concatenate([${scoring.answers}(fit(x.iloc[train], y[train]), x.iloc[test]) for train, test in splits])
    score = ${scoring.score}
    print(f"Cross-validated ${METRIC_NAMES[metric]}: {score:.4f}")

    model = fit(x, y)
    if len(sys.argv) > 2:
        for label in predict(model, to_predictors(read_cells(sys.argv[2]))):
            print(CLASSES[label])`,
  };
}

/** `settings` are those of the candidate's result. */
export function pythonScript(analysis: Analysis, candidate: Candidate, settings: Settings): string {
  const { name, defaults } = learnerById(candidate.algorithm);
  const model = PYTHON_MODELS.get(candidate.algorithm);
  if (!model) {
    throw new InputError(
      'no-script',
      `Python has no ${name}. Scripts exist for ${SCRIPTED_ALGORITHMS.join(', ')}.`,
    );
  }
  const parts = [
    ...readingParts(analysis),
    labelledRows(analysis),
    ...learningParts(analysis, model, { ...defaults, ...settings }),
    foldsPart(analysis),
    mainPart(analysis),
  ];
  const packages = ['pandas', 'scikit-learn', ...parts.flatMap((part) => part.packages ?? [])];
  const heading = lines(
    `"""${name}, as WhichFit ran it: cross-validates it, then fits it to all the labelled rows.`,
    '',
    `    pip install ${packages.join(' ')}`,
    '    python THIS_SCRIPT [TABLE [NEW_ROWS]]',
    '',
    'Given NEW_ROWS, laid out like the table, it prints a class for each.',
    'Python draws its own random numbers and never samples rows, so its score will differ a little.',
    candidate.tuned &&
      'The settings were tuned on this table, which flatters the score here, though not the one in WhichFit.',
    '"""',
    '',
    importBlock(parts),
    '',
    columnConstants(analysis),
  );
  return `${[heading, ...parts.map((part) => part.code)].join('\n\n\n')}\n`;
}
