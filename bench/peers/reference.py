"""Records the peers' answers. It reads a JSON list of tables, each with the path `out`; see bench/reference/main.ts."""
import gzip
import json
import sys
from pathlib import Path

import numpy as np

from learners import ALGORITHMS, cross_validate
from measures import measure
from tables import FOLDS, load

MOST_ROWS = 4000
MOST_CELLS = 400_000


def deal_folds(table):
    """Stratified folds, with -1 for the rows that are left out to stay within the bounds."""
    rows, columns = table.x.shape
    size = min(rows, MOST_ROWS, MOST_CELLS // columns)
    shuffled = np.random.default_rng(0).permutation(rows)
    by_class = shuffled[np.argsort(table.y[shuffled], kind="stable")]
    folds = np.full(rows, -1)
    folds[by_class[np.arange(size) * rows // size]] = np.arange(size) % FOLDS
    return folds


def answers(table):
    folds = deal_folds(table)
    used = table.take(folds >= 0)
    results = cross_validate(used, folds[folds >= 0], ALGORITHMS)
    return {
        "classes": table.classes,
        "metaFeatures": measure(table),
        "folds": folds,
        "algorithms": {
            name: {"accuracy": np.mean(result["predicted"] == used.y), "predicted": result["predicted"]}
            for name, result in results.items()
        },
    }


entries = json.load(sys.stdin)
for number, entry in enumerate(entries, 1):
    print(f"Running the peers: {number}/{len(entries)} {entry['id']}", file=sys.stderr)
    try:
        text = json.dumps(answers(load(entry)), default=np.ndarray.tolist)
    except Exception as error:
        # One table must not hold up the rest. The caller sees which results are missing.
        print(f"{entry['id']}: {error!r}", file=sys.stderr)
        continue
    partial = Path(f"{entry['out']}.partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.write_bytes(gzip.compress(text.encode()))
    partial.replace(entry["out"])
