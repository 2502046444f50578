"""scikit-learn's SVC on the same problem, and whether the two agree."""

import time
from dataclasses import dataclass

import numpy as np

from svmviz.analysis.estimate import Estimate, from_alpha
from svmviz.arrays import Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.gram import gram_of
from svmviz.svm.layout import unpacked_alphas
from svmviz.svm.multiclass import vote
from svmviz.wording import number
from svmviz.work.fit import Fit

# Ten times SVC's own stopping tolerance.
CLOSE = 0.01


@dataclass(frozen=True, eq=False)
class Comparison:
    """`pairs` are SVC's answers, with our signs and judged by our certificate.

    differences: each pair's largest |f − f_SVC| over the rows of the data.
    relative_difference: the largest of them all, each divided by max(1, |f|) at its own row.
    relative_beside_b: the same, with our b as near to SVC's as an optimal one can be.
    """

    pairs: tuple[Estimate, ...]
    support_count: int
    predicted: Ints
    differences: Floats
    relative_difference: float
    relative_beside_b: float
    agreement: float
    seconds: float
    iterations: int
    stopped_early: bool


def iteration_cap(fit: Fit) -> int:
    """Ample for ordinary problems, and a second or so of work on a small hard one."""
    rows, features = fit.model.X.shape
    work = 2e8 / (rows * (1 + features / 20) * (len(fit.model.classes) - 1))
    return int(min(max(work, rows / 3), 1e6))


def compare(fit: Fit) -> Comparison:
    """Fit SVC with the same settings and a cap on its iterations. It may raise ValueError."""
    from svmviz.scikit import SVC

    model = fit.model
    parameters = fit.settings.svc_parameters(model.X, model.labels)
    started = time.perf_counter()
    svc = SVC(**parameters, max_iter=iteration_cap(fit)).fit(model.X, model.labels)
    seconds = time.perf_counter() - started

    alphas = unpacked_alphas(model, svc.support_, svc.dual_coef_)
    intercepts = svc.intercept_ if len(model.classes) == 2 else -svc.intercept_
    pairs = tuple(
        from_alpha(pair.solution.problem, gram_of(pair.solution.problem, Budget()), alpha, float(b))
        for pair, alpha, b in zip(model.pairs, alphas, intercepts, strict=True)
    )
    decisions = np.array([pair.function(fit.scaler.apply(fit.data.X)) for pair in pairs])
    predicted = vote(model.classes, decisions)[0]
    errors, sizes = decisions - fit.data_decisions, np.maximum(1, np.abs(fit.data_decisions))
    slides = [
        [np.clip(theirs.function.b, *ours.solution.b_interval) - ours.solution.b]
        for theirs, ours in zip(pairs, model.pairs, strict=True)
    ]
    return Comparison(
        pairs=pairs,
        support_count=len(svc.support_),
        predicted=predicted,
        differences=np.abs(errors).max(axis=1),
        relative_difference=float(np.abs(errors / sizes).max()),
        relative_beside_b=float(np.abs((errors - slides) / sizes).max()),
        agreement=float(np.mean(predicted == fit.predicted)),
        seconds=seconds,
        iterations=int(svc.n_iter_.sum()),
        stopped_early=svc.fit_status_ != 0,
    )


def _same_support(fit: Fit, comparison: Comparison) -> bool:
    pairs = zip(fit.model.pairs, comparison.pairs, strict=True)
    return all(np.array_equal(ours.solution.alpha > 0, theirs.alpha > 0) for ours, theirs in pairs)


def verdict(fit: Fit, comparison: Comparison) -> str:
    """One sentence on whether the two agree and, if not, why."""
    difference = float(comparison.differences.max())
    if comparison.stopped_early:
        return (
            f"SVC stopped early, at this app's cap of {iteration_cap(fit):,} iterations, so its "
            f"figures are unfinished: f is off by up to {number(difference, 2)}. Scaled features "
            "or a softer margin help it."
        )
    if not comparison.relative_difference <= CLOSE:
        if fit.model.local and not _same_support(fit, comparison):
            return "They differ: the problem is not convex, and each found its own KKT point."
        pairs = fit.model.pairs
        worst = pairs[int(comparison.differences.argmax())]
        where = f" ({fit.pair_name(worst)})" if len(pairs) > 1 else ""
        if comparison.relative_beside_b <= CLOSE:
            return f"They agree but for b{where}: many are optimal, and SVC takes another."
        return (
            f"They differ by up to {number(difference, 2)} in f{where}: SVC stops at a tolerance "
            "and keeps kernel values in single precision, which is too coarse here."
        )
    if comparison.agreement < 1:
        return "They agree on f, but some points lie so near the boundary that their class differs."
    if comparison.support_count != len(fit.model.support):
        return (
            "They agree on f; the support vectors differ because points on the margin can "
            "share α in ways that give the same f, or nearly."
        )
    return "They agree; the small differences come from SVC stopping at a tolerance."
