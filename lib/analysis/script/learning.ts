// The part of a script that encodes, fits and scores rows.
import type { Problem } from '@/lib/table/types';
import type { PythonModel } from './models';
import { lines, literal, type Part } from './python';

const ENCODER_IMPORTS = [
  'from sklearn.base import BaseEstimator',
  'from sklearn.base import TransformerMixin',
];

/** These two follow lib/features/papers.ts. */
const SHARES: Part = {
  imports: ENCODER_IMPORTS,
  code: `class LevelEncoder(TransformerMixin, BaseEstimator):
    """Each level becomes its share of the second class. Unseen levels and those under 5 rows are pooled."""

    def fit(self, x, y):
        y = pd.Series(y, index=x.index)
        self.shares_ = {}
        for name in x:
            rare = y.groupby(x[name]).transform("size") < 5
            pooled = y[rare].mean() if rare.any() else y.mean()
            self.shares_[name] = (y.groupby(x[name]).mean().drop(x[name][rare].unique()), pooled)
        return self

    def transform(self, x):
        return np.column_stack([x[name].map(shares).fillna(pooled) for name, (shares, pooled) in self.shares_.items()])`,
};

const INDICATORS: Part = {
  imports: ENCODER_IMPORTS,
  code: `class LevelEncoder(TransformerMixin, BaseEstimator):
    """An indicator for each of a column's 32 commonest levels."""

    def fit(self, x, y):
        self.levels_ = [(name, level) for name in x for level in x[name].value_counts().index[:32]]
        return self

    def transform(self, x):
        return np.column_stack([x[name] == level for name, level in self.levels_]).astype(float)`,
};

/** Follows lib/learners/svm/contests.ts. scikit-learn's own many-class margins are mostly votes, and calibrate worse. */
const MARGINS: Part = {
  imports: ['import itertools'],
  code: `def scores_of(model, x):
    """A class's margin is that of its closest contest with another class."""
    scores = np.full((len(x), len(CLASSES)), -1e12)
    scores[:, model.classes_] = 1e12
    if len(model.classes_) > 1:
        contests = model.decision_function(x)
        contests = [-contests] if contests.ndim == 1 else contests.T
        for contest, (a, b) in zip(contests, itertools.combinations(model.classes_, 2)):
            scores[:, a], scores[:, b] = np.minimum(scores[:, a], contest), np.minimum(scores[:, b], -contest)
    return scores`,
};

const PROBABILITIES: Part = {
  code: `def scores_of(model, x):
    scores = np.zeros((len(x), len(CLASSES)))
    scores[:, model.classes_] = model.predict_proba(x)
    return scores`,
};

function fitPart(model: PythonModel, seed: number, hasLevels: boolean, hasTexts: boolean): Part {
  const fixed = { ...model.extra, ...(model.seeded && { random_state: seed % 2 ** 32 }) };
  const written = Object.entries(fixed).map(([name, value]) => `${name}=${literal(value)}, `);
  return {
    imports: [
      `from ${model.module} import ${model.className}`,
      'from sklearn.compose import make_column_transformer',
      'from sklearn.dummy import DummyClassifier',
      'from sklearn.impute import SimpleImputer',
      'from sklearn.pipeline import make_pipeline',
      'from sklearn.preprocessing import MinMaxScaler',
      'from sklearn.preprocessing import StandardScaler',
      ...(hasTexts ? ['from sklearn.feature_extraction.text import TfidfVectorizer'] : []),
    ],
    code: lines(
      'def fit(x, y, unused=(), standardise=False, **settings):',
      '    """Every statistic of the encoding comes from these rows alone."""',
      '    if len(np.unique(y)) == 1:',
      '        return DummyClassifier().fit(x, y)',
      model.adjustment && `    ${model.adjustment}`,
      '    nominal, numbers = ([name for name in names if name not in unused] for names in (NOMINAL, NUMBERS))',
      '    encoder = make_column_transformer(',
      hasLevels && '        (LevelEncoder(), nominal),',
      hasTexts &&
        '        *[(TfidfVectorizer(max_features=500, sublinear_tf=True), name) for name in TEXTS],',
      '        (SimpleImputer(strategy="median", keep_empty_features=True, add_indicator=standardise), numbers),',
      hasTexts && '        sparse_threshold=0,',
      '    )',
      '    scaler = StandardScaler() if standardise else MinMaxScaler()',
      `    return make_pipeline(encoder, scaler, ${model.className}(${written.join('')}**settings)).fit(x, y)`,
    ),
  };
}

/** Defines `fit` and `scores_of`. */
export function learningParts({ predictors, classes }: Problem, model: PythonModel, seed: number): Part[] {
  const [hasLevels, hasTexts] = ['nominal', 'text'].map((kind) =>
    predictors.some(({ type }) => type === kind),
  );
  return [
    ...(hasLevels ? [classes.length === 2 ? SHARES : INDICATORS] : []),
    fitPart(model, seed, hasLevels, hasTexts),
    model.givesMargins ? MARGINS : PROBABILITIES,
  ];
}
