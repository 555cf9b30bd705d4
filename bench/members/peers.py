"""The peers of the learners that neither paper has. It reads one JSON table a line, and answers with one line each."""
import json
import sys
import time
import warnings

import numpy as np
from lightgbm import LGBMClassifier, early_stopping
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, SplineTransformer

warnings.simplefilter("ignore")


def extra_trees(x, y):
    tries = int(np.ceil(max(np.sqrt(x.shape[1]), min(0.7 * x.shape[1], 30))))
    return ExtraTreesClassifier(60, max_features=tries, random_state=0).fit(x, y)


def boosting(x, y):
    """The rounds are found on a held-out fifth, and then all the rows are fitted."""
    leaves = int(np.clip(round(np.sqrt(len(y)) / 3.5), 6, 31))
    settings = dict(learning_rate=0.12, num_leaves=leaves, min_child_samples=5, reg_lambda=0.3, max_bin=128,
                    feature_fraction_bynode=0.8, extra_trees=True, n_jobs=1, verbose=-1)
    kept, held, y_kept, y_held = train_test_split(x, y, test_size=0.2, stratify=y, random_state=0)
    trial = LGBMClassifier(n_estimators=500, **settings)
    trial.fit(kept, y_kept, eval_set=[(held, y_held)], callbacks=[early_stopping(30, verbose=False)])
    return LGBMClassifier(n_estimators=round(1.2 * trial.best_iteration_), **settings).fit(x, y)


def additive(x, y):
    curves = make_union(FunctionTransformer(), SplineTransformer(5, degree=1, extrapolation="constant"))
    return make_pipeline(curves, LogisticRegressionCV(Cs=np.logspace(-2, 2, 5), cv=3, scoring="neg_log_loss")).fit(x, y)


def network(x, y):
    return MLPClassifier((64, 32), batch_size=32 if len(y) <= 1500 else 64, learning_rate_init=0.003,
                         early_stopping=True, validation_fraction=0.2, random_state=0).fit(x, y)


PEERS = {"extra-trees": extra_trees, "regularised-boosting": boosting, "additive-model": additive, "neural-network": network}

for line in sys.stdin:
    table = json.loads(line)
    x, new = (np.array(table[name]).T for name in ("train", "test"))
    answers = {}
    for name in table["algorithms"]:
        start = time.process_time()
        model = PEERS[name](x, np.array(table["labels"]))
        scores = model.predict_proba(new)
        answers[name] = {"seconds": time.process_time() - start, "scores": scores.ravel().tolist()}
    print(json.dumps(answers))
