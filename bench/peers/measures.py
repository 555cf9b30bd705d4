"""The meta-features of Smith et al. (2001) and of Uddin and Lu (2024), in numpy. An undefined one is None."""
from dataclasses import replace

import numpy as np

from encoding import encode

BINS = 10
# An eigenvalue counts towards the rank above this share of the largest.
RANK_TOLERANCE = 1e-9


def shape_of(x):
    """Each column's skewness and excess kurtosis over its known cells, both corrected for the sample's size."""
    known = ~np.isnan(x)
    n = known.sum(axis=0).astype(float)
    centred = np.where(known, x - np.nanmean(x, axis=0), 0)
    squares = centred * centred
    variance = squares.sum(axis=0) / (n - 1)
    third = (squares * centred).sum(axis=0) / variance**1.5
    fourth = (squares * squares).sum(axis=0) / variance**2
    kurtosis = (n * (n + 1) / (n - 1) * fourth - 3 * (n - 1) ** 2) / ((n - 2) * (n - 3))
    return n / ((n - 1) * (n - 2)) * third, kurtosis


def sd_ratio(groups):
    """From Box's M, over the classes whose covariance has full rank."""
    p = groups[0].shape[1]
    # The whole table's variance in the orthonormal basis. Beside it, a class of equal rows shows as rounding error.
    overall = 1 / sum(map(len, groups))
    usable = []
    for rows in groups:
        if len(rows) > p:
            covariance = np.atleast_2d(np.cov(rows, rowvar=False))
            values = np.linalg.eigvalsh(covariance)
            if values[0] > RANK_TOLERANCE * max(values[-1], overall):
                usable.append((len(rows) - 1, covariance, np.log(values).sum()))
    if len(usable) < 2:
        return None
    freedom, covariances, log_dets = map(np.array, zip(*usable))
    total = freedom.sum()
    pooled = np.linalg.slogdet(np.tensordot(freedom, covariances, 1) / total).logabsdet
    g = 1 - (2 * p * p + 3 * p - 1) / (6 * (p + 1) * (len(usable) - 1)) * ((1 / freedom).sum() - 1 / total)
    return np.exp(g * (freedom @ (pooled - log_dets)) / (p * total))


def statistical(table):
    found = dict.fromkeys(["skew", "kurtosis", "correl", "cancor1", "cancor2", "fract1", "fract2", "sdRatio"])
    x = table.x[:, table.levels == 0]
    x = x[:, np.fmax.reduce(x) > np.fmin.reduce(x)]
    n, p = x.shape
    if p == 0:
        return found
    enough = (~np.isnan(x)).sum(axis=0) >= 4
    if enough.any():
        found["skew"], found["kurtosis"] = np.abs(shape_of(x[:, enough])).mean(axis=1)
    z = np.nan_to_num(x - np.nanmean(x, axis=0))
    z /= np.linalg.norm(z, axis=0)
    correlations = z.T @ z
    if p > 1:
        found["correl"] = (np.abs(correlations).sum() - p) / (p * (p - 1))

    # An orthonormal basis of the columns' span, so that collinear columns do no harm.
    values, vectors = np.linalg.eigh(correlations if p <= n else z @ z.T)
    kept = values > RANK_TOLERANCE * values[-1]
    basis = z @ (vectors[:, kept] / np.sqrt(values[kept])) if p <= n else vectors[:, kept]
    groups = [basis[table.y == label] for label in range(len(table.classes))]
    between = np.array([rows.sum(axis=0) / np.sqrt(len(rows)) for rows in groups])
    canonical = np.linalg.svd(between, compute_uv=False)[: len(groups) - 1].clip(max=1)
    squares = canonical**2
    found |= dict(zip(["cancor1", "cancor2"], canonical))
    return found | {
        "fract1": squares[0] / squares.sum(),
        "fract2": squares[:2].sum() / squares.sum(),
        "sdRatio": sd_ratio(groups),
    }


def entropy(codes):
    counts = np.bincount(codes)
    shares = counts[counts > 0] / len(codes)
    return -shares @ np.log2(shares)


def informational(table):
    entropies, mutuals = [], []
    for values, levels in zip(table.x.T, table.levels):
        known = ~np.isnan(values)
        values, y = values[known], table.y[known]
        if levels:
            codes = values.astype(int)
        else:
            _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
            if len(counts) > BINS:
                codes = (BINS * (counts.cumsum() - counts) // len(values))[codes]
        entropies.append(entropy(codes))
        mutuals.append(entropies[-1] + entropy(y) - entropy(codes * len(table.classes) + y))
    attribute, mutual, of_class = np.mean(entropies), np.mean(mutuals), entropy(table.y)
    return {
        "attributeEntropy": attribute,
        "classEntropy": of_class,
        "mutualInformation": mutual,
        "equivalentAttributes": of_class / mutual,
        "noiseSignalRatio": (attribute - mutual) / mutual,
    }


def uddin(table, sizes):
    """The rarer of the two classes is the positive one, and the second on a tie."""
    [x] = encode(replace(table, y=1 - table.y) if sizes[0] < sizes[1] else table)
    x = x[:, np.ptp(x, axis=0) > 0]
    n = len(x)
    skewness, kurtosis = shape_of(x)
    statistics = {
        "Mean": x.mean(axis=0),
        "Sd": x.std(axis=0, ddof=1),
        "Skewness": skewness * (n - 2) / n,
        "Kurtosis": kurtosis,
    }
    if x.shape[1] <= n:
        values, loadings = np.linalg.eigh(np.atleast_2d(np.cov(x, rowvar=False)))
    else:
        loadings, singular, _ = np.linalg.svd((x - statistics["Mean"]).T, full_matrices=False)
        values = singular**2
    weights = np.abs(loadings) @ values
    found = {"classRatio": sizes.min() / sizes.max()}
    for name, each in statistics.items():
        found |= {f"scaled{name}": each.mean(), f"weighted{name}": np.average(each, weights=weights)}
    return found


def measure(table):
    n, p = table.x.shape
    sizes = np.bincount(table.y)
    found = {
        "attributes": p,
        "instances": n,
        "classes": len(sizes),
        "discretePct": 100 * np.mean(table.levels > 0),
        "continuousPct": 100 * np.mean(table.levels == 0),
        "missingPct": 100 * np.isnan(table.x).mean(),
        "maxClassPct": 100 * sizes.max() / n,
        "minClassPct": 100 * sizes.min() / n,
        **statistical(table),
        **informational(table),
        **(uddin(table, sizes) if len(sizes) == 2 else {}),
    }
    return {name: float(value) if value is not None and np.isfinite(value) else None for name, value in found.items()}
