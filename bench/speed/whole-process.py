"""What `whichfit benchmark` does, as a script: whole-process.py FILE, whose column "class" is predicted."""
import sys
import warnings

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

warnings.simplefilter("ignore")
MODELS = [
    DecisionTreeClassifier(random_state=0),
    RandomForestClassifier(random_state=0),
    SVC(),
    LogisticRegression(),
    KNeighborsClassifier(),
    LGBMClassifier(n_jobs=1, verbose=-1),
]

table = pd.read_csv(sys.argv[1], keep_default_na=False, na_values=[""])
y, classes = pd.factorize(table.pop("class"))
numbers = table.select_dtypes("number")
labels = table.drop(columns=numbers.columns).fillna("").astype(str)


def encode(train):
    """All rows, by what the training rows teach: medians, and class shares or indicators."""
    parts = [numbers.fillna(numbers.iloc[train].median()).fillna(0)]
    if len(classes) == 2:
        for _, column in labels.items():
            shares = pd.Series(y[train]).groupby(column.to_numpy()[train]).mean()
            parts.append(column.map(shares).fillna(y[train].mean()))
    elif labels.shape[1]:
        encoder = OneHotEncoder(max_categories=32, handle_unknown="ignore", sparse_output=False)
        parts.append(encoder.fit(labels.iloc[train]).transform(labels))
    x = np.column_stack(parts)
    return MinMaxScaler().fit(x[train]).transform(x)


predicted = np.zeros((len(MODELS), len(y)), int)
scores = np.zeros((len(MODELS), len(y), len(classes)))
for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(y, y):
    x = encode(train)
    for index, model in enumerate(MODELS):
        model.fit(x[train], y[train])
        own = getattr(model, "predict_proba", None) or model.decision_function
        answers = own(x[test])
        answers = np.column_stack([-answers, answers]) if answers.ndim == 1 else answers
        scores[index][np.ix_(test, model.classes_)] = answers
        predicted[index, test] = model.classes_[answers.argmax(axis=1)]

for model, answers, own in zip(MODELS, predicted, scores):
    print(
        type(model).__name__,
        metrics.accuracy_score(y, answers),
        metrics.balanced_accuracy_score(y, answers),
        metrics.f1_score(y, answers, average="macro"),
        np.mean([metrics.roc_auc_score(y == k, own[:, k]) for k in range(len(classes))]),
        metrics.log_loss(y, own) if hasattr(model, "predict_proba") else "",
    )
