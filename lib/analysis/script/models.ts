import type { Settings } from '@/lib/learners/types';

/** An algorithm's counterpart in Python. */
export interface PythonModel {
  module: string;
  className: string;
  /** Our settings under its names. */
  parameters(settings: Settings): Settings;
  /** What a script sets besides. */
  extra?: Settings;
  /** A statement that suits the `settings` to the training rows. */
  adjustment?: string;
  seeded?: boolean;
  givesMargins?: boolean;
}

export const PYTHON_MODELS: ReadonlyMap<string, PythonModel> = new Map<string, PythonModel>([
  [
    'decision-tree',
    {
      module: 'sklearn.tree',
      className: 'DecisionTreeClassifier',
      parameters: ({ depth, leafRows }) => ({ max_depth: depth, min_samples_leaf: leafRows }),
      seeded: true,
    },
  ],
  [
    'random-forest',
    {
      module: 'sklearn.ensemble',
      className: 'RandomForestClassifier',
      parameters: ({ features, leafRows }) => ({
        max_features: features === 'half' ? 0.5 : features,
        min_samples_leaf: leafRows,
      }),
      seeded: true,
    },
  ],
  [
    'svm',
    {
      module: 'sklearn.svm',
      className: 'SVC',
      parameters: ({ kernel, C }) => ({ kernel, C }),
      extra: { decision_function_shape: 'ovo' },
      givesMargins: true,
    },
  ],
  [
    'logistic-regression',
    {
      module: 'sklearn.linear_model',
      className: 'LogisticRegression',
      parameters: ({ C }) => ({ C }),
      extra: { max_iter: 1000 },
    },
  ],
  [
    'knn',
    {
      module: 'sklearn.neighbors',
      className: 'KNeighborsClassifier',
      parameters: ({ k, weights }) => ({ n_neighbors: k, weights }),
      adjustment: 'settings["n_neighbors"] = min(settings["n_neighbors"], len(y))',
    },
  ],
  [
    'gradient-boosting',
    {
      module: 'lightgbm',
      className: 'LGBMClassifier',
      parameters: ({ leaves, rounds }) => ({ num_leaves: leaves, n_estimators: rounds }),
      extra: { verbose: -1 },
    },
  ],
]);

export const SCRIPTED_ALGORITHMS: string[] = [...PYTHON_MODELS.keys()];

export function noScriptMessage(algorithm: string): string {
  return `There is no Python script for ${algorithm}. Take its saved model instead, which predicts without Python. Scripts exist for ${SCRIPTED_ALGORITHMS.join(', ')}.`;
}
