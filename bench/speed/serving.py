"""What the peers' processes share. Each reads one JSON request a line, and writes one answer a line.

Times are CPU seconds, without loading or encoding.
"""
import json
import sys
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[1] / "peers")

import numpy as np

from tables import load


def timed(work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def rows_with_a_fold(request):
    folds = np.array(request["folds"])
    used = np.flatnonzero(folds >= 0)
    return load(request["table"]).take(used), folds[used]


def serve(jobs):
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps(jobs[request["job"]](request)), flush=True)
