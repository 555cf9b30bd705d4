// The part of a script that encodes, fits and decides.
import type { Settings } from '@/lib/learners/types';
import type { Analysis } from '../pipeline';
import type { PythonModel } from './models';
import { lines, literal, type Part } from './python';
import { predictorNames } from './reading';

/** Follows lib/learners/svm/calibration.ts. */
const CALIBRATION: Part = {
  imports: [
    'from sklearn.calibration import CalibratedClassifierCV',
    'from sklearn.model_selection import StratifiedKFold',
  ],
  code: `def calibrated(classifier, y):
    """Turns margins into probabilities by an inner cross-validation."""
    splits = list(StratifiedKFold(3, shuffle=True, random_state=0).split(y, y))
    second, first = np.sort(np.bincount(y))[-2:]
    if first < 3 * second:
        return CalibratedClassifierCV(classifier, cv=splits, ensemble=False)
    # A class that dwarfs the rest would flatten the margins, so the inner machines see less of it.
    for fold, (train, held) in enumerate(splits):
        train = np.random.default_rng(fold).permutation(train)
        seen = pd.Series(train).groupby(y[train]).cumcount().to_numpy()
        splits[fold] = (train[seen < 4 * second / 3], held)
    return CalibratedClassifierCV(classifier, cv=splits, ensemble=True)`,
};

/** Follows lib/learners/svm/contests.ts. scikit-learn's own many-class margins are mostly votes, and calibrate worse. */
const CLOSEST_CONTEST: Part = {
  imports: ['import itertools'],
  code: `class ClosestContestSVC(SVC):
    """A class's margin is that of its closest contest with another class."""

    def decision_function(self, x):
        contests = super().decision_function(x)
        if contests.ndim == 1:
            return contests
        margins = np.full((len(x), len(self.classes_)), np.inf)
        for contest, (a, b) in zip(contests.T, itertools.combinations(range(len(self.classes_)), 2)):
            margins[:, a] = np.minimum(margins[:, a], contest)
            margins[:, b] = np.minimum(margins[:, b], -contest)
        return margins`,
};

const isCalibrated = ({ metric }: Analysis, model: PythonModel) =>
  model.givesMargins && metric === 'balanced-accuracy';

const SHARE_ENCODER: Part = {
  imports: ['from sklearn.base import BaseEstimator', 'from sklearn.base import TransformerMixin'],
  code: `class ShareEncoder(TransformerMixin, BaseEstimator):
    """Each level becomes its share of the second class. Unseen levels and those under 5 rows are pooled."""

    def fit(self, x, y):
        y = pd.Series(y, index=x.index)
        self.shares_ = {}
        for name in x:
            rare = y.groupby(x[name]).transform("size") < 5
            pooled = y[rare].mean() if rare.any() else y.mean()
            self.shares_[name] = (y[~rare].groupby(x[name]).mean(), pooled)
        return self

    def transform(self, x):
        columns = [x[name].map(shares).fillna(pooled) for name, (shares, pooled) in self.shares_.items()]
        return np.column_stack(columns).astype(float)`,
};

function constructorCall(model: PythonModel, settings: Settings, seed: number): string {
  const parameters = {
    ...model.parameters(settings),
    ...model.extra,
    ...(model.seeded && { random_state: seed % 2 ** 32 }),
  };
  const written = Object.entries(parameters).map(([name, value]) => `${name}=${literal(value)}`);
  return `${model.subclass ?? model.className}(${written.join(', ')})`;
}

function fitFunction(analysis: Analysis, model: PythonModel, settings: Settings): Part {
  const hasNominal = predictorNames(analysis, 'nominal').length > 0;
  const oneHot = hasNominal && analysis.task.problem.classes.length > 2;
  const standard = settings.scaling === 'standard';
  const scaler = standard ? 'StandardScaler' : 'MinMaxScaler';
  const classifier = constructorCall(model, settings, analysis.seed);
  const levels = oneHot
    ? 'OneHotEncoder(max_categories=33, handle_unknown="ignore", sparse_output=False)'
    : 'ShareEncoder()';
  const imports = lines(
    `from ${model.module} import ${model.className}`,
    `from sklearn.preprocessing import ${scaler}`,
    'from sklearn.impute import SimpleImputer',
    'from sklearn.pipeline import make_pipeline',
    hasNominal && 'from sklearn.compose import make_column_transformer',
    oneHot && 'from sklearn.preprocessing import OneHotEncoder',
  );
  return {
    imports: imports.split('\n'),
    packages: model.module.startsWith('sklearn') ? [] : [model.module],
    code: lines(
      'def fit(x, y):',
      '    """Every statistic of the encoding comes from the training rows alone."""',
      `    encoder = SimpleImputer(strategy="median", keep_empty_features=True${standard ? ', add_indicator=True' : ''})`,
      hasNominal && `    levels = ${levels}`,
      hasNominal && '    encoder = make_column_transformer((levels, NOMINAL), remainder=encoder)',
      `    classifier = ${classifier}`,
      isCalibrated(analysis, model) &&
        `    rows = np.repeat(np.arange(len(y)), np.where(np.bincount(y)[y] < 3, 3, 1))  # one for each inner fold
    x, y = x.iloc[rows].reset_index(drop=True), y[rows]
    classifier = calibrated(classifier, y)`,
      `    model = make_pipeline(encoder, ${scaler}(), classifier).fit(x, y)`,
      analysis.metric === 'balanced-accuracy' &&
        '    model.priors_ = np.bincount(y)[model.classes_] / len(y)',
      '    return model',
    ),
  };
}

const PREDICT: Part = {
  code: `def predict(model, x):
    """Indices into CLASSES."""
    return model.predict(x)`,
};

const PREDICT_BALANCED: Part = {
  code: `def predict(model, x):
    """Indices into CLASSES. Dividing by the priors makes every class count equally."""
    return model.classes_[(model.predict_proba(x) / model.priors_).argmax(axis=1)]`,
};

function classScores(model: PythonModel): Part {
  return {
    code: lines(
      'def class_scores(model, x):',
      model.givesMargins
        ? `    margins = model.decision_function(x)
    scores = np.full((len(x), len(CLASSES)), -1e9)
    scores[:, model.classes_] = np.column_stack([-margins, margins]) if margins.ndim == 1 else margins`
        : `    scores = np.zeros((len(x), len(CLASSES)))
    scores[:, model.classes_] = model.predict_proba(x)`,
      '    return scores',
    ),
  };
}

/** Defines `fit` and `predict`, and for AUC `class_scores`. */
export function learningParts(analysis: Analysis, model: PythonModel, settings: Settings): Part[] {
  const usesShares =
    analysis.task.problem.classes.length === 2 && predictorNames(analysis, 'nominal').length > 0;
  const needsContests =
    model.givesMargins && analysis.metric !== 'accuracy' && analysis.task.problem.classes.length > 2;
  return [
    ...(usesShares ? [SHARE_ENCODER] : []),
    ...(needsContests ? [CLOSEST_CONTEST] : []),
    ...(isCalibrated(analysis, model) ? [CALIBRATION] : []),
    fitFunction(
      analysis,
      needsContests
        ? { ...model, extra: { decision_function_shape: 'ovo' }, subclass: 'ClosestContestSVC' }
        : model,
      settings,
    ),
    analysis.metric === 'balanced-accuracy' ? PREDICT_BALANCED : PREDICT,
    ...(analysis.metric === 'auc' ? [classScores(model)] : []),
  ];
}
