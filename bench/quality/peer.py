"""AutoGluon's default preset, aimed at log loss, on one core: peer.py TARGET PREFIX...

It trains on PREFIX-train.csv, and writes to PREFIX-peer.json its probabilities for PREFIX-test.csv and its CPU seconds.
"""
import json
import sys
import time
from pathlib import Path

import pandas as pd
from autogluon.tabular import TabularPredictor

target, *prefixes = sys.argv[1:]
for prefix in prefixes:
    train, test = (pd.read_csv(f"{prefix}-{part}.csv") for part in ("train", "test"))
    kind = "binary" if train[target].nunique() == 2 else "multiclass"
    start = time.process_time()
    predictor = TabularPredictor(target, problem_type=kind, eval_metric="log_loss", path=f"{prefix}-models", verbosity=0)
    scores = predictor.fit(train, num_cpus=1).predict_proba(test)
    answer = {"cpuSeconds": time.process_time() - start, "rows": scores.add_prefix("probability_").to_dict("records")}
    Path(f"{prefix}-peer.json").write_text(json.dumps(answer))
