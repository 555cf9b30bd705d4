"""What an analyst would write for a large table: lightgbm_folds.py FILE TARGET. It prints the accuracy."""
import sys

import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

table = pd.read_csv(sys.argv[1])
labels = table.pop(sys.argv[2]).astype("category").cat.codes
for name in table.select_dtypes(exclude="number"):
    table[name] = table[name].astype("category")
folds = StratifiedKFold(5, shuffle=True, random_state=0)
print(cross_val_score(LGBMClassifier(verbose=-1), table, labels, cv=folds).mean())
