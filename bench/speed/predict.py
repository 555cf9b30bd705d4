"""What a Python user writes in place of `whichfit train` and `whichfit predict --model`.

Usage: predict.py train TABLE TARGET MODEL
       predict.py predict MODEL ROWS > PREDICTIONS
"""
import pickle
import sys

import pandas as pd
from lightgbm import LGBMClassifier


def features(rows, levels):
    return rows.astype({name: pd.CategoricalDtype(known) for name, known in levels.items()})


def train(table, target, model_file):
    rows = pd.read_csv(table)
    labels = rows.pop(target)
    levels = {name: rows[name].dropna().unique() for name in rows.select_dtypes(exclude='number')}
    model = LGBMClassifier(n_estimators=100, num_leaves=31, verbose=-1).fit(features(rows, levels), labels)
    with open(model_file, 'wb') as file:
        pickle.dump((model, target, levels), file)


def predict(model_file, new_rows):
    with open(model_file, 'rb') as file:
        model, target, levels = pickle.load(file)
    rows = pd.read_csv(new_rows)
    probabilities = model.predict_proba(features(rows, levels), num_threads=0).round(6)
    rows[f'predicted_{target}'] = model.classes_[probabilities.argmax(axis=1)]
    for index, label in enumerate(model.classes_):
        rows[f'probability_{label}'] = probabilities[:, index]
    rows.to_csv(sys.stdout, index=False)


{'train': train, 'predict': predict}[sys.argv[1]](*sys.argv[2:])
