"""The papers' algorithms and boosting, each by its peer at its defaults."""
import time
import warnings

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from density import kernel_density
from encoding import encode
from tables import FOLDS, split
from weka import CLASSIFIERS, run_weka

ENCODED = {
    "decision-tree": lambda: DecisionTreeClassifier(random_state=0),
    "random-forest": lambda: RandomForestClassifier(random_state=0),
    "svm": SVC,
    "logistic-regression": LogisticRegression,
    "knn": KNeighborsClassifier,
    "gradient-boosting": lambda: LGBMClassifier(n_jobs=1, verbose=-1),
}
ALGORITHMS = [*CLASSIFIERS, "kernel-density", *ENCODED]

warnings.simplefilter("ignore")


def cross_validate(table, folds, algorithms):
    """Each algorithm's out-of-fold classes, and its CPU seconds of fitting and predicting, without the encoding."""
    in_weka = [name for name in algorithms if name in CLASSIFIERS]
    results = {name: {"seconds": 0.0, "predicted": np.zeros_like(table.y)} for name in algorithms if name not in in_weka}
    for fold in range(FOLDS):
        train, test = split(table, folds, fold)
        x_train, x_test = encode(train, test)
        for name, result in results.items():
            start = time.process_time()
            if name in ENCODED:
                labels = ENCODED[name]().fit(x_train, train.y).predict(x_test)
            else:
                labels = kernel_density(train, test)
            result["seconds"] += time.process_time() - start
            result["predicted"][folds == fold] = labels
    return results | (run_weka(table, folds, in_weka) if in_weka else {})
