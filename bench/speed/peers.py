"""The peers' side of the benchmark: peers.py TOOLS_FOLDER, with one JSON request a line and one answer a line.

Times are CPU seconds, without loading or encoding.
"""
import json
import sys
import time
from pathlib import Path

sys.path[0] = sys.argv[1]

import numpy as np
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from measures import measure
from peers import ENCODED, Weka, kernel_density
from tables import FOLDS, encode, load

# Unlimited, a linear SVM with C = 100 can take minutes a fit. The limit only shortens the peer's time.
MOST_SVM_ITERATIONS = 200_000
weka = None


def timed(work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def split(table, folds, fold):
    return table.take(np.flatnonzero(folds != fold)), table.take(np.flatnonzero(folds == fold))


def rows_with_a_fold(request):
    folds = np.array(request["folds"])
    used = np.flatnonzero(folds >= 0)
    return load(request["table"], Path()).take(used), folds[used]


def cross_validate(request):
    global weka
    table, folds = rows_with_a_fold(request)
    wanted = request["algorithms"]
    seconds = {name: 0.0 for name in wanted if name in ENCODED or name == "kernel-density"}
    for fold in range(FOLDS):
        train, test = split(table, folds, fold)
        x_train, x_test = encode(train, test)
        for name in seconds:
            if name in ENCODED:
                seconds[name] += timed(lambda: ENCODED[name]().fit(x_train, train.y).predict(x_test))
            else:
                seconds[name] += timed(lambda: kernel_density(train, test))
    if len(seconds) < len(wanted):
        weka = weka or Weka()
        seconds |= {name: result["seconds"] for name, result in weka.run(table, folds).items()}
    return [seconds[name] for name in wanted]


def tune(request):
    train, test = split(*rows_with_a_fold(request), 0)
    x_train, x_test = encode(train, test)
    seconds = []
    for search in request["searches"]:
        model = ENCODED[search["algorithm"]]()
        if search["algorithm"] == "svm":
            model.set_params(max_iter=MOST_SVM_ITERATIONS)
        scalers = ["passthrough", StandardScaler()] if search["scaled"] else ["passthrough"]
        grid = [{"scale": scalers, **{f"model__{k}": [v] for k, v in each.items()}} for each in search["grid"]]
        pipeline = Pipeline([("scale", "passthrough"), ("model", model)])
        searcher = GridSearchCV(pipeline, grid, cv=StratifiedKFold(FOLDS, shuffle=True, random_state=0))
        seconds.append(timed(lambda: searcher.fit(x_train, train.y).predict(x_test)))
    return seconds


def meta_features(request):
    table = load(request["table"], Path())
    return [timed(lambda: measure(table))]


JOBS = {"crossValidate": cross_validate, "tune": tune, "metaFeatures": meta_features}
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(JOBS[request["job"]](request)), flush=True)
