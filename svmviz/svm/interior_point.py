"""Mehrotra's interior-point method on explicit features, at O(n·rank²) a step."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats

OPPOSITE = np.array([[1.0], [-1.0]])


@dataclass(frozen=True)
class InteriorIterate:
    """f(x) = w·φ(x) + b. α is strictly inside its box; the equalities hold only in the limit.

    gap: the sum of the complementary products, relative to Σα.
    """

    alpha: Floats
    w: Floats
    b: float
    gap: float


@dataclass(frozen=True)
class Resumption:
    """A start near an earlier α, `held`. The iterates' w and b are then changes to its f.

    shortfall: 1 − yf at `held`. alpha: strictly inside the box. product: of each pair at first.
    """

    held: Floats
    shortfall: Floats
    alpha: Floats
    product: Floats


def interior_iterates(
    features: Floats,
    y: Floats,
    C: Floats,
    tolerance: float = 1e-11,
    start: Resumption | None = None,
) -> Iterator[InteriorIterate]:
    """The iterates for a soft margin, from the start until the gap is below `tolerance`."""
    n, rank = features.shape
    start = start or Resumption(np.zeros(n), np.ones(n), C / 2, C)
    rows = np.vstack([features.T, np.ones(n)]) * y
    penalty = np.append(np.ones(rank), 0)
    model = np.zeros(rank + 1)
    # Complementary pairs: α with the surplus yf − 1 + ξ, and C − α with ξ.
    duals = np.vstack([start.alpha, C - start.alpha])
    slacks = start.product / duals
    for _ in range(100):
        gap = float(np.vdot(duals, slacks))
        iterate = InteriorIterate(duals[0], model[:-1], float(model[-1]), gap / duals[0].sum())
        yield iterate
        if not iterate.gap > tolerance:
            return
        margin_error = model @ rows - start.shortfall + slacks[1] - slacks[0]
        model_error = penalty * model - rows @ (duals[0] - start.held)
        ratios = slacks / duals
        weight = 1 / (ratios[0] + ratios[1])
        weighted = rows * np.sqrt(weight)
        normal = weighted @ weighted.T
        normal.flat[:: rank + 2] += penalty + 1e-15 * normal.diagonal()
        factor, failed = lapack.dpotrf(normal, lower=True)
        if failed:
            return

        # The predictor aims at zero products; the corrector at their shrunken mean.
        wanted = -slacks
        for correcting in (False, True):
            drive = weight * (wanted[0] - wanted[1] - margin_error)
            model_step, _ = lapack.dpotrs(factor, rows @ drive - model_error, lower=True)
            alpha_step = drive - weight * (model_step @ rows)
            dual_steps = OPPOSITE * alpha_step
            slack_steps = wanted - ratios * dual_steps
            worst = min((dual_steps / duals).min(), (slack_steps / slacks).min(), -0.99)
            length = -0.99 / worst
            if not correcting:
                cross = dual_steps * slack_steps
                shrink = max(1 - length + length**2 * float(cross.sum()) / gap, 0)
                wanted = (shrink**3 * gap / (2 * n) - length * cross) / duals - slacks
        if not np.isfinite(length):
            return
        model = model + length * model_step
        duals, slacks = duals + length * dual_steps, slacks + length * slack_steps
