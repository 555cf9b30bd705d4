// The part of a script that calibrates, decides and cross-validates. It follows lib/evaluation.
import { isLone } from '@/lib/evaluation/folds';
import type { Metric } from '@/lib/evaluation/types';
import type { Analysis } from '../pipeline';
import type { PythonModel } from './models';
import { lines, type Part } from './python';

function calibrationPart({ givesMargins }: PythonModel): Part {
  return {
    imports: ['from scipy.optimize import minimize', 'from scipy.special import log_softmax'],
    code: lines(
      'def calibrator(scores, y, teachers, shares):',
      '    """Learns from held-out scores how to make probabilities of them: a slope, and an offset for each class."""',
      !givesMargins && '    floor = np.clip(scores[scores > 0].min() / 2, 1e-30, 0.05)',
      `    intercepts = len(shares) if len(shares) <= 30 else 0

    def log_chances(scores, p):
        evidence = np.clip(5 * np.arcsinh(${givesMargins ? 'scores' : 'np.log(scores + floor)'} / 5), -30, 30)
        p = np.pad(p, (0, 2 + len(shares) - len(p)))
        return log_softmax(p[0] * evidence + p[1] * np.log(shares) + p[2:], axis=1)

    def loss(p):
        prior = (p[0] - 1) ** 2 + np.sum(p[1:2] ** 2) / 4 + 2 * np.sum(p[2:] ** 2)
        return prior / 2 - log_chances(scores[teachers], p)[np.arange(teachers.sum()), y[teachers]].sum()

    plain, shifted = (
        minimize(loss, [1] + [0] * more, bounds=[(0.02, None)] + [(None, None)] * more) for more in (0, 1 + intercepts)
    )
    best = shifted if plain.fun - shifted.fun > 1 + max(1, intercepts / 2) else plain
    doubt = max(0.25 / max(teachers.sum(), 10), len(shares) / 1e6)
    return lambda scores: (1 - doubt) * np.exp(log_chances(scores, best.x)) + doubt / len(shares)


def shares_of(y):
    return np.maximum(np.bincount(y, minlength=len(CLASSES)), 0.5) / len(y)`,
    ),
  };
}

const AUC: Part = {
  imports: ['from sklearn.metrics import roc_auc_score'],
  code: `def auc_within_folds(actual, scores, fold_of):
    """One class against the rest, averaged. Each fold's model has its own scale, so folds are not mixed."""
    counts = np.bincount(actual)
    areas = []
    for k in np.flatnonzero(counts >= (5 if (counts >= 5).sum() > 1 else 1)):
        folds = [(actual[fold_of == fold] == k, scores[fold_of == fold, k]) for fold in range(len(FOLDS))]
        found = [(roc_auc_score(own, s), own.sum() * (~own).sum()) for own, s in folds if 0 < own.sum() < len(own)]
        if found:
            areas.append(np.average([area for area, _ in found], weights=[pairs for _, pairs in found]))
    return np.mean(areas) if areas else 0.5`,
};

/** `answer` is what a fold says of its test rows, and `score` judges all those answers. */
const SCORING: Record<Metric, { answer?: string; score: string }> = {
  accuracy: { score: 'np.mean(labels[tested] == actual)' },
  'balanced-accuracy': {
    answer: '(chances / shares).argmax(axis=1)',
    score: 'np.mean([np.mean(answers[actual == k] == k) for k in np.unique(actual)])',
  },
  auc: { score: 'auc_within_folds(actual, scores, fold_of)' },
  'log-loss': { answer: 'chances[np.arange(test.sum()), actual[test]]', score: '-np.log(answers).mean()' },
};

function crossValidationPart({ metric, plan }: Analysis): Part {
  const { answer, score } = SCORING[metric];
  const isForward = plan.scheme === 'forward';
  return {
    code: lines(
      `def cross_validate(table, x, y):
    """Gives the score on WhichFit's folds, and the calibration that their answers teach."""
    scores, fold_of = np.zeros((len(y), len(CLASSES))), np.full(len(y), -1)`,
      metric === 'accuracy' && '    labels = np.zeros(len(y), int)',
      `    for fold, name in enumerate(FOLDS):
        train, test = (table[name] == "train").to_numpy(), (table[name] == "test").to_numpy()
        model = fit(x[train], y[train], UNUSED[fold], **FOLD_SETTINGS[fold])
        scores[test], fold_of[test] = scores_of(model, x[test]), fold`,
      metric === 'accuracy' && '        labels[test] = model.predict(x[test])',
      `    tested = fold_of >= 0
    actual, scores, fold_of = y[tested], scores[tested], fold_of[tested]`,
      answer && '    answers = np.zeros(len(actual))',
      answer &&
        (isLone(plan)
          ? `    half, shares = pd.Series(actual).groupby(actual).cumcount().to_numpy() % 2, shares_of(y[train])
    for test in (half == 0, half == 1):  # Each half of the held-out rows is calibrated by the other.
        chances = calibrator(scores, actual, ~test, shares)(scores[test])`
          : `    for fold, name in enumerate(FOLDS):  # Each fold is calibrated by the ${isForward ? 'earlier ones' : 'others'}.
        test, shares = fold_of == fold, shares_of(y[table[name] == "train"])
        chances = calibrator(scores, actual, fold_of ${isForward ? '<' : '!='} fold, shares)(scores[test])`),
      answer && `        answers[test] = ${answer}`,
      `    score = ${score}`,
      '    return score, calibrator(scores, actual, fold_of >= 0, shares_of(y))',
    ),
  };
}

/** Defines `cross_validate` and `shares_of`. */
export function judgingParts(analysis: Analysis, model: PythonModel): Part[] {
  return [calibrationPart(model), ...(analysis.metric === 'auc' ? [AUC] : []), crossValidationPart(analysis)];
}
