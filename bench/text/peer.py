"""scikit-learn's TF-IDF and logistic regression on the texts, labels and folds that come on standard input."""
import json
import sys
import time

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline, make_union

table = json.load(sys.stdin)
labels = np.array(table['labels'])
PIPELINES = {
    'scikit-learn, words': make_pipeline(TfidfVectorizer(), LogisticRegression(C=10)),
    'scikit-learn, our terms': make_pipeline(
        make_union(
            TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
            TfidfVectorizer(analyzer='char_wb', ngram_range=(4, 4), min_df=2, sublinear_tf=True),
        ),
        LogisticRegression(C=5),
    ),
}
results = []
for name, pipeline in PIPELINES.items():
    start = time.process_time()
    scores = cross_val_predict(pipeline, table['texts'], labels, cv=PredefinedSplit(table['folds']), method='predict_proba')
    seconds = time.process_time() - start
    auc = roc_auc_score(labels, scores[:, 1] if scores.shape[1] == 2 else scores, multi_class='ovr')
    results.append({'name': name, 'accuracy': (scores.argmax(1) == labels).mean(), 'auc': auc, 'seconds': seconds})
json.dump(results, sys.stdout)
