"""What the peers' processes share. Each is run as SCRIPT TOOLS_FOLDER, with one JSON request a line and one answer a line.

Times are CPU seconds, without loading or encoding.
"""
import json
import sys
import time
from pathlib import Path

sys.path[0] = sys.argv[1]

import numpy as np

from tables import load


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


def serve(jobs):
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps(jobs[request["job"]](request)), flush=True)
