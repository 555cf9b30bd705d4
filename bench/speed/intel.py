"""Intel's oneDAL as a peer, through scikit-learn-intelex. See serving.py."""
import logging
import warnings

from serving import rows_with_a_fold, serve, timed

import daal4py
from sklearnex.ensemble import RandomForestClassifier
from sklearnex.linear_model import LogisticRegression
from sklearnex.neighbors import KNeighborsClassifier
from sklearnex.svm import SVC

from encoding import encode
from tables import FOLDS, split

MODELS = {
    "random-forest": lambda: RandomForestClassifier(random_state=0),
    "svm": SVC,
    "logistic-regression": LogisticRegression,
    "knn": KNeighborsClassifier,
}

warnings.simplefilter("ignore")
daal4py.daalinit(1)

# For a call that oneDAL cannot take, the package runs scikit-learn instead, and only its log says so.
said = []
log = logging.getLogger("sklearnex")
log.setLevel(logging.INFO)
log.addFilter(lambda record: said.append(record.getMessage()))


def time_on_onedal(name, work) -> float:
    said.clear()
    seconds = timed(work)
    accelerated = [line for line in said if "running accelerated version" in line]
    if not accelerated or any("fallback" in line for line in said):
        raise RuntimeError(f"{name} did not run on oneDAL: {said}")
    if daal4py.num_threads() != 1:
        raise RuntimeError(f"oneDAL ran {name} on {daal4py.num_threads()} threads.")
    return seconds


def cross_validate(request):
    table, folds = rows_with_a_fold(request)
    seconds = dict.fromkeys(request["algorithms"], 0.0)
    for fold in range(FOLDS):
        train, test = split(table, folds, fold)
        x_train, x_test = encode(train, test)
        for name in seconds:
            seconds[name] += time_on_onedal(name, lambda: MODELS[name]().fit(x_train, train.y).predict(x_test))
    return list(seconds.values())


serve({"crossValidate": cross_validate})
