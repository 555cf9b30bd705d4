"""The reference peers' side of the benchmark: Weka, scikit-learn, LightGBM and numpy. See serving.py."""
from serving import rows_with_a_fold, serve, timed

from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from encoding import encode
from learners import ENCODED, cross_validate
from measures import measure
from tables import FOLDS, load, split

# Unlimited, a linear SVM with C = 100 can take minutes a fit. The limit only shortens the peer's time.
MOST_SVM_ITERATIONS = 200_000


def learn(request):
    results = cross_validate(*rows_with_a_fold(request), request["algorithms"])
    return [results[name]["seconds"] for name in request["algorithms"]]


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
    table = load(request["table"])
    return [timed(lambda: measure(table))]


serve({"crossValidate": learn, "tune": tune, "metaFeatures": meta_features})
