"""Cold fits through the estimator, beside SVC at its defaults and the textbook dual."""

import tracemalloc
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np
from sklearn.datasets import make_blobs, make_classification
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from benchmarks.report import Row, timed
from svmviz import SVM
from svmviz.arrays import Floats, Ints
from svmviz.data.shapes import generate
from svmviz.wording import number

KERNELS = {"linear": "linear", "cubic": "poly", "RBF": "rbf"}


def run() -> list[Row]:
    rows = [_against_textbook()]
    for title, shape, noise in (
        ("moons", "moons", 0.35),
        ("spirals", "spirals", 0.25),
        ("imbalanced", "imbalanced", 0.7),
        ("barely touching moons", "moons", 0.12),
        ("well-parted blobs", "blobs", 0.1),
    ):
        data = generate(shape, 10_000, noise, 23)
        for name, kernel in KERNELS.items():
            rows.append(_against_svc(f"10,000 {title}, {name}", data.X, data.labels, kernel=kernel))
    for size in (100, 1000):
        data = generate("moons", size, 0.35, 23)
        rows.append(_against_svc(f"{size:,} moons, RBF", data.X, data.labels))
    for shape, gamma, C in (("circles", 4, 1), ("imbalanced", 3, 100), ("spirals", 40, 1)):
        data = generate(shape, 10_000, 0.35, 23)
        work = f"10,000 {shape}, RBF γ = {gamma}, C = {C}"
        rows.append(_against_svc(work, data.X, data.labels, gamma=gamma, C=C))
    X, y = make_blobs(10_000, centers=[[0, 0], [2.8, 2.2]], random_state=23)
    rows += [
        _against_svc("10,000 touching Gaussians, linear", X, y, kernel="linear"),
        _against_svc("10,000 touching Gaussians, RBF", X, y),
        _against_svc("10,000 touching Gaussians, RBF γ = 15", X, y, gamma=15),
    ]
    X = np.random.default_rng(23).normal(size=(10_000, 3))
    rare = (X[:, 0] + X[:, 2] / 2 > 2.4).astype(int)
    for name, options in {"RBF": {}, "RBF γ = 10, C = 0.001": {"gamma": 10, "C": 1e-3}}.items():
        rows.append(_against_svc(f"10,000 with a rare class, {name}", X[:, :2], rare, **options))
    data = generate("moons", 5000, 0.35, 23)
    rows += [
        _against_svc("5,000 moons, RBF C = 1,000", data.X, data.labels, C=1000),
        _against_svc("5,000 moons, RBF γ = 30", data.X, data.labels, gamma=30),
        _against_svc("5,000 moons, sigmoid", data.X, data.labels, kernel="sigmoid"),
        _against_svc("5,000 × 20 features, RBF", *make_classification(5000, random_state=23)),
    ]
    rows += [_largest(name, kernel=kernel) for name, kernel in KERNELS.items()]
    return [*rows, _largest("RBF γ = 10", gamma=10)]


def _against_svc(work: str, X: Floats, y: Ints, **options: Any) -> Row:
    model = SVM(**options).fit(X, y)
    gap = number(model.model_.pairs[0].solution.certificate.gap, 1)
    ours, theirs = (timed(partial(each.fit, X, y), 3) for each in (model, SVC(**options)))
    return Row(work, ours, "SVC", theirs, f"gap {gap}")


def _against_textbook() -> Row:
    data = generate("moons", 1000, 0.35, 23)
    y = 2.0 * data.labels - 1

    def textbook() -> None:
        alpha, K = cp.Variable(len(y)), cp.psd_wrap(rbf_kernel(data.X, gamma=1))
        gain = cp.sum(alpha) - cp.quad_form(cp.multiply(alpha, y), K) / 2
        cp.Problem(cp.Maximize(gain), [alpha >= 0, alpha <= 10, alpha @ y == 0]).solve(cp.CLARABEL)

    ours = timed(partial(SVM(C=10, gamma=1).fit, data.X, y))
    return Row("1,000 moons, RBF C = 10", ours, "the whole dual in cvxpy", timed(textbook, 3))


def _largest(name: str, **options: Any) -> Row:
    data = generate("moons", 50_000, 0.35, 23)
    fit = partial(SVM(**options).fit, data.X, data.labels)
    tracemalloc.start()
    fit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Row(f"50,000 moons, {name}", timed(fit, 3), note=f"peak {peak >> 20} MB allocated")
