"""How each method's time grows with the number of points, on data shaped like the user's."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from svmviz.arrays import Floats
from svmviz.insides.race import METHODS, Report, Run
from svmviz.svm.problem import Problem

SIZES = (30, 100, 300, 1000, 3000, 10_000)
CAP_SECONDS = 1.0
NEIGHBOURS = 4

# For each method, its run at each size that it was tried on.
Growth = dict[str, dict[int, Run]]


def resized(problem: Problem, size: int) -> Problem:
    """A seeded sample with the same share of each class, filled out if there are too few points."""
    random = np.random.default_rng(0)
    positives = int(np.clip(round(size * np.mean(problem.y > 0)), 1, size - 1))
    classes = [np.flatnonzero(problem.y == sign) for sign in (-1, 1)]
    sizes = (size - positives, positives)
    X = np.vstack(
        [_drawn(problem.X[rows], n, random) for rows, n in zip(classes, sizes, strict=True)]
    )
    like = np.repeat([rows[0] for rows in classes], sizes)
    return replace(problem, X=X, y=problem.y[like], C=problem.C[like])


def _drawn(points: Floats, size: int, random: np.random.Generator) -> Floats:
    """New points lie among near neighbours, so they keep the class's shape and its convex hull."""
    if size <= len(points):
        return random.permutation(points)[:size]
    seeds = random.choice(points, size - len(points))
    nearest = range(1, min(NEIGHBOURS, len(points)) + 1)
    neighbours = points[KDTree(points).query(seeds, list(nearest))[1]]
    shares = random.dirichlet(np.ones(len(nearest)), len(seeds))
    return np.vstack([points, np.einsum("ij,ijk->ik", shares, neighbours)])


def growth(problem: Problem, report: Report) -> Growth:
    """A method goes no further once capped or failed. `report` gets the progress, and may raise."""
    runs: Growth = {method.name: {} for method in METHODS}
    for index, size in enumerate(SIZES):
        sample = resized(problem, size)
        for method in METHODS:
            if all(run.finished for run in runs[method.name].values()):
                tell = partial(report, index / len(SIZES), f"{method.name} on {size:,} points")
                runs[method.name][size] = method.run(sample, CAP_SECONDS, tell)
    return runs


def cut_short(runs: Growth) -> list[str]:
    """A sentence for each method that did not reach the largest size."""
    return [
        f"{name} was capped at {run.cap} on {size:,} points."
        if run.cap
        else f"{name} has no answer on {size:,} points. {run.failure}"
        for name, by_size in runs.items()
        for size, run in by_size.items()
        if not run.finished
    ]
