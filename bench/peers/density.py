"""Smith et al.'s kernel density classifier, in numpy. Weka no longer has it."""
import numpy as np

# So many distances at a time stay in the processor's cache.
BLOCK = 1 << 16


def squared_distances(new, known, levels):
    """Both are columns by rows, and scaled. A missing number is as far from the other as it could be."""
    total = np.zeros((new.shape[1], known.shape[1]))
    for a, b, nominal in zip(new, known, levels):
        if nominal:
            total += a[:, None] != b
            continue
        gaps = a[:, None] - b
        gaps[:, np.isnan(b)] = np.maximum(a, 1 - a)[:, None]
        if np.isnan(a).any():
            gaps[np.isnan(a)] = np.nan_to_num(np.maximum(b, 1 - b), nan=1)
        total += np.square(gaps, out=gaps)
    return total


def kernel_density(train, test):
    """A class scores the sum over its training rows of exp(-N d^2 / 2), where N counts all training rows."""
    low = np.fmin.reduce(train.x)
    span = np.fmax.reduce(train.x) - low
    known, new = (
        np.where(train.levels > 0, x, (x - np.nan_to_num(low)) / np.where(span > 0, span, np.inf)).T.copy()
        for x in (train.x, test.x)
    )
    n = len(train.y)
    members = np.eye(len(train.classes))[train.y]
    step = max(1, BLOCK // n)
    labels = []
    for start in range(0, len(test.y), step):
        squares = squared_distances(new[:, start : start + step], known, train.levels)
        # Measured from the nearest row, the largest term is 1 and the sum cannot underflow.
        terms = np.exp(-n / 2 * (squares - squares.min(axis=1, keepdims=True)))
        labels.append((terms @ members).argmax(axis=1))
    return np.concatenate(labels)
