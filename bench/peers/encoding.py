"""Uddin and Lu's encoding: a table as numbers from 0 to 1, with every statistic from the training rows."""
import numpy as np

LEAST_LEVEL_ROWS = 5
MOST_LEVELS = 32


def fit_numeric(values):
    known = values[~np.isnan(values)]
    median = np.median(known) if len(known) else 0.0
    return lambda new: np.where(np.isnan(new), median, new)


def fit_nominal(values, levels, train):
    def codes_of(cells):
        return np.nan_to_num(cells, nan=levels).astype(int)

    codes = codes_of(values)
    rows = np.bincount(codes, minlength=levels + 1)
    if len(train.classes) > 2:
        kept = np.argsort(-rows, kind="stable")[: min(MOST_LEVELS, np.count_nonzero(rows))]
        return lambda new: codes_of(new)[:, None] == kept
    positives = np.bincount(codes, weights=train.y, minlength=levels + 1)
    rare = rows < LEAST_LEVEL_ROWS
    pooled = positives[rare].sum() / rows[rare].sum() if rows[rare].any() else train.y.mean()
    shares = np.where(rare, pooled, positives / np.maximum(rows, 1))
    return lambda new: shares[codes_of(new)]


def encode(train, *others):
    """The matrix of `train`, and then of each of the others."""
    coders = [
        fit_nominal(values, levels, train) if levels else fit_numeric(values)
        for values, levels in zip(train.x.T, train.levels)
    ]
    matrices = [
        np.column_stack([code(values) for code, values in zip(coders, table.x.T)]).astype(float)
        for table in (train, *others)
    ]
    low, span = matrices[0].min(axis=0), np.ptp(matrices[0], axis=0)
    return [(matrix - low) / np.where(span > 0, span, 1) for matrix in matrices]
