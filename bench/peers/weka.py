"""Weka as a program to compare with: one JVM, kept warm from table to table. See WekaFolds.java."""
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np

CLASSIFIERS = {
    "ibk": "weka.classifiers.lazy.IBk",
    "c45": "weka.classifiers.trees.J48",
    "part": "weka.classifiers.rules.PART",
    "naive-bayes": "weka.classifiers.bayes.NaiveBayes",
    "oner": "weka.classifiers.rules.OneR",
}


@cache
def jvm():
    jar = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
    if not Path(jar).is_file():
        sys.exit(f"There is no {jar}. Install Weka, or set WEKA_JAR to its jar.")
    command = ["java", "-XX:+UseSerialGC", "-cp", jar, Path(__file__).with_name("WekaFolds.java")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def arff_lines(table):
    """Levels and classes go by their codes, so nothing needs quoting."""
    levels = [*table.levels, len(table.classes)]
    yield "@relation table"
    for j, count in enumerate(levels):
        yield f"@attribute a{j} " + ("{" + ",".join(f"{code}.0" for code in range(count)) + "}" if count else "numeric")
    yield "@data"
    for row in np.column_stack([table.x, table.y]).tolist():
        yield ",".join(map(repr, row)).replace("nan", "?")


def run_weka(table, folds, algorithms):
    request = [" ".join(CLASSIFIERS[name] for name in algorithms), " ".join(map(str, folds)), "\t".join(arff_lines(table))]
    print(*request, sep="\n", file=jvm().stdin, flush=True)
    answers = [jvm().stdout.readline() for _ in algorithms]
    if not all(answers):
        sys.exit("Weka ended early; its message is above.")
    return dict(zip(algorithms, map(json.loads, answers)))
