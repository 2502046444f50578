"""The exact finish: an active-set method that solves the free points' linear KKT system.

Each pass admits the worst KKT violators among all points, then takes Newton steps on them and
the free points, fixing each β that reaches a bound. The dual objective never falls.
"""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.blocks import Block
from svmviz.svm.budget import Budget
from svmviz.svm.certificate import MAX_BREACH, offset_range
from svmviz.svm.gram import FeatureGram, Gram
from svmviz.svm.kernel_product import MAX_FACE
from svmviz.svm.problem import Problem

# With more free points than can be solved for at once, each further digit is dear.
CROWDED_BREACH = 5e-10
IDLE_PASSES = 4
# Where f lies level with the margin, α can wander for long while it gains next to nothing.
LEVEL_PASSES = 60
MAX_NOISY_PASSES = 200


@dataclass(frozen=True)
class Iterate:
    """`diverged` means that a hard-margin α grew past what double precision can follow."""

    alpha: Floats
    weights: Floats
    scores: Floats
    diverged: bool = False


class TooFarError(Exception):
    """The start was so far from the optimum that a cold start will be quicker."""


def finish(
    problem: Problem, gram: Gram, alpha: Floats, budget: Budget, max_steps: float = np.inf
) -> Iterate:
    """Go from a feasible α to the optimum, or as near as rounding allows."""
    low, high = problem.beta_bounds
    beta = alpha * problem.y
    weights = gram.weights(np.arange(len(beta)), beta)
    least_breach, gained, idle, passes, noisy = np.inf, np.inf, 0, 0, 0
    while True:
        scores = gram.scores(weights)
        noise = gram.noise(weights)
        if problem.hard and noise > 10 * MAX_BREACH:
            return Iterate(np.abs(beta), weights, scores, diverged=True)
        tolerance = max(noise, 1e-11 * min(1.0, float(np.ptp(scores))))
        least, greatest = offset_range(problem, beta, scores)
        breach = least - greatest
        progress = breach < least_breach / 2 or gained > 1e-14 * np.abs(beta).sum()
        # Gains made of rounding errors could go on for ever.
        passes, noisy = passes + 1, noisy + (noise >= MAX_BREACH)
        progress &= noisy < MAX_NOISY_PASSES
        idle = 0 if progress else idle + 1
        if passes == 1 or breach < least_breach:
            least_breach, best = breach, Iterate(np.abs(beta), weights, scores)
        crowded = not gram.can_factor((low < beta) & (beta < high))
        if crowded:
            tolerance = noise = max(noise, CROWDED_BREACH)
        patience = LEVEL_PASSES if 10 * tolerance < breach < MAX_BREACH else IDLE_PASSES
        if idle > patience and least_breach < breach / 10:
            return best
        if breach <= (noise if passes == 1 else tolerance) or idle > patience:
            return Iterate(np.abs(beta), weights, scores)
        if max_steps < 0:
            raise TooFarError

        residual = problem.y - scores
        capped = crowded and not isinstance(gram, FeatureGram)
        rows = _face(problem, beta, residual, tolerance, capped, admit=passes > 1)
        face = _Face(gram.block(rows), beta[rows], low[rows], high[rows], residual[rows])
        max_steps -= face.descend(tolerance, budget, max_steps)
        if face.unbounded:
            return Iterate(np.abs(beta), weights, scores, diverged=True)
        beta[rows], gained = face.beta, face.gained
        if isinstance(gram, FeatureGram):
            weights = weights + gram.weights(rows, face.moved)
        else:
            weights = beta.copy()


def _face(
    problem: Problem, beta: Floats, residual: Floats, tolerance: float, capped: bool, admit: bool
) -> Ints:
    """The free points, or the worst of them if `capped`, and, if `admit`, the worst violators."""
    low, high = problem.beta_bounds
    can_rise, can_fall = beta < high, beta > low
    free = np.flatnonzero(can_rise & can_fall)
    if not len(free):
        rising = np.where(can_rise, residual, -np.inf).argmax()
        return np.array([rising, np.where(can_fall, residual, np.inf).argmin()])
    excess = residual - residual[free].mean()
    if capped:
        free = free[np.argpartition(-np.abs(excess[free]), MAX_FACE)[:MAX_FACE]]
    if not admit:
        return free
    violation = np.where(can_rise, excess, 0) - np.where(can_fall, excess, 0)
    violators = np.flatnonzero(violation > tolerance / 4)
    room = min(8 + len(free) // 2, 400)
    if len(violators) > room:
        violators = violators[np.argpartition(-violation[violators], room)[:room]]
    return np.concatenate([free, violators])


class _Face:
    """The problem in a few β, with `residual` = y − scores as the dual objective's gradient."""

    def __init__(
        self, block: Block, beta: Floats, low: Floats, high: Floats, residual: Floats
    ) -> None:
        self.block, self.beta, self.low, self.high = block, beta, low, high
        self.residual = residual - residual.mean()
        # Summed apart from β, which would round away the smallest steps.
        self.moved = np.zeros(len(beta))
        self.gained = 0.0
        self.unbounded = False

    def descend(self, tolerance: float, budget: Budget, max_steps: float) -> int:
        """Step until no bound is in the way. Returns the number of steps."""
        moving = np.ones(len(self.beta), bool)
        steps = 0
        while np.count_nonzero(moving) > 1 and steps <= max_steps:
            budget.check()
            steps += 1
            residual = self.residual[moving]
            residual -= residual.sum() / len(residual)
            step = self.block.newton(moving, residual, tolerance / 2)
            step -= step.sum() / len(step)
            slope = float(residual @ step)
            if not slope > 0:
                break
            direction = np.zeros(len(moving))
            direction[moving] = step
            bound = np.where(direction > 0, self.high, self.low)
            reach = np.full(len(moving), np.inf)
            np.divide(bound - self.beta, direction, out=reach, where=direction != 0)
            nearest = float(reach.min())
            if nearest <= 0:
                moving &= reach > 0
                continue

            change = self.block.times(direction)
            curvature = float(direction @ change)
            best = slope / curvature if curvature > 0 else np.inf
            length = min(best, nearest)
            if np.isinf(length):
                self.unbounded = True
                break
            gain = length * (slope - length * curvature / 2)
            if np.count_nonzero(reach < best) > 2 and self._leap(direction, reach, best, gain):
                moving &= (self.beta > self.low) & (self.beta < self.high)
                continue
            blocked = reach <= length * (1 + 1e-14)
            beta = np.where(blocked, bound, self.beta + length * direction)
            self._move(beta, length * direction, length * change, gain)
            if best < nearest:
                break
            moving &= ~blocked
        return steps

    def _leap(self, direction: Floats, reach: Floats, best: float, to_beat: float) -> bool:
        """Try to pass many bounds at once, by projecting a longer step onto the constraints."""
        lengths = np.sort(reach[reach < best])
        length = min(best, float(lengths[-1]))
        for _ in range(3):
            beta = np.clip(self.beta + length * direction, self.low, self.high)
            inside = (beta > self.low) & (beta < self.high)
            excess = float((beta - self.beta).sum())
            room = np.where(inside, beta - self.low if excess > 0 else self.high - beta, 0)
            room = np.minimum(room, np.abs(beta).max())
            if room.sum() > abs(excess):
                beta -= room * (excess / room.sum())
                step = beta - self.beta
                change = self.block.times(step)
                gain = float(step @ (self.residual - change / 2))
                if gain > to_beat:
                    self._move(beta, step, change, gain)
                    return True
            lengths = lengths[: len(lengths) // 3]
            if len(lengths) < 2:
                break
            length = float(lengths[-1])
        return False

    def _move(self, beta: Floats, step: Floats, change: Floats, gain: float) -> None:
        self.beta = np.clip(beta, self.low, self.high)
        self.moved += step
        self.residual -= change
        self.gained += gain
