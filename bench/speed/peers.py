"""The reference peers' side of the benchmark: Weka, scikit-learn, LightGBM and numpy. See serving.py."""
from pathlib import Path

from serving import rows_with_a_fold, serve, split, timed

from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from measures import measure
from peers import ENCODED, Weka, kernel_density
from tables import FOLDS, encode, load

# Unlimited, a linear SVM with C = 100 can take minutes a fit. The limit only shortens the peer's time.
MOST_SVM_ITERATIONS = 200_000
weka = None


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


serve({"crossValidate": cross_validate, "tune": tune, "metaFeatures": meta_features})
