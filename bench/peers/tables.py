"""Tables as the peers see them: read by pandas and liac-arff, and never by our own reader."""
import gzip
import io
import re
from dataclasses import dataclass, replace

import arff
import numpy as np
import pandas as pd

FOLDS = 5
MISSING_IN_CSV = ["", "?", "NA", "N/A", "NaN"]


@dataclass
class Table:
    names: list[str]
    # How many levels each column has; 0 for a numeric one.
    levels: np.ndarray
    classes: list[str]
    # Numbers and level codes, with NaN for a missing cell.
    x: np.ndarray
    y: np.ndarray

    def take(self, rows):
        return replace(self, x=self.x[rows], y=self.y[rows])


def split(table, folds, fold):
    return table.take(folds != fold), table.take(folds == fold)


def read_arff(text, missing):
    # Weka lets a range follow the type, as in "integer [1,10]", and liac-arff does not.
    content = arff.loads(re.sub(r"(?im)^(@attribute.*\sinteger)\s*\[.*", r"\1", text), encode_nominal=True)
    columns = {}
    for (name, kind), values in zip(content["attributes"], np.array(content["data"], dtype=float).T):
        if isinstance(kind, list):
            codes = np.nan_to_num(values, nan=-1).astype(int)
            values = pd.Categorical.from_codes(codes, kind).remove_categories(set(kind) & set(missing))
        columns[name.strip()] = values
    return pd.DataFrame(columns)


def read_csv(text, missing):
    separator = max(",;\t", key=text.partition("\n")[0].count)
    cells = pd.read_csv(io.StringIO(text), sep=separator, header=None, dtype=str, na_filter=False)
    cells = cells.apply(lambda column: column.str.strip())
    frame = cells[1:].set_axis(cells.iloc[0], axis="columns")
    return frame.mask(frame.isin(MISSING_IN_CSV + missing))


def as_nominal(column):
    """Codes and the levels that occur: in an ARFF's declared order, else as they first appear."""
    codes, levels = pd.factorize(column, sort=column.dtype == "category")
    return np.where(codes < 0, np.nan, codes), [str(level) for level in levels]


def as_predictor(column):
    if column.dtype == "category":
        # A declared level stays even if no row has it, since Weka's Laplace counts include it.
        return np.where(column.isna(), np.nan, column.cat.codes), column.cat.categories
    try:
        return column.to_numpy(dtype=float, na_value=np.nan), []
    except ValueError:
        return as_nominal(column)


def load(entry) -> Table:
    """`entry` is a TableFile of bench/support/reference.ts. Rows without a class are dropped."""
    opener = gzip.open if entry["file"].endswith(".gz") else open
    with opener(entry["file"], "rt", encoding="utf-8-sig", errors="backslashreplace") as file:
        frame = {"arff": read_arff, "csv": read_csv}[entry["format"]](file.read(), entry["missing"])
    target = entry["target"].strip()
    frame = frame[frame[target].notna()].drop(columns=[name.strip() for name in entry["ignore"]])
    y, classes = as_nominal(frame.pop(target))
    columns, levels = zip(*(as_predictor(column) for _, column in frame.items()))
    counts = np.array([len(each) for each in levels])
    return Table(list(frame.columns), counts, classes, np.column_stack(columns), y.astype(int))
