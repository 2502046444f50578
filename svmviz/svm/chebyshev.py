"""Interpolation along one axis, which evaluates a smooth f in 2D from a small grid of values."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from svmviz.arrays import Floats


@dataclass(frozen=True)
class Interpolation:
    """g(x) = basis @ to_series @ g(centre + nodes), for a g that the nodes resolve."""

    centre: float
    nodes: Floats
    to_series: Floats
    basis: Floats


def interpolation(x: Floats, count: int) -> Interpolation:
    centre, half = (x.max() + x.min()) / 2, np.ptp(x) / 2
    nodes, to_series = _unit_nodes(count)
    basis = chebvander((x - centre) / (half or 1.0), count - 1)
    return Interpolation(centre, half * nodes, to_series, basis)


@lru_cache(maxsize=64)
def even_interpolation(length: int, count: int) -> tuple[Floats, Floats]:
    """Nodes from 0 to 1, and the matrix that takes values there to `length` even steps."""
    along = interpolation(np.linspace(0, 1, length), count)
    return along.centre + along.nodes, along.basis @ along.to_series


def nodes_for_gaussian(gamma: float, span: float) -> int:
    """Enough nodes to give any exp(−γ(x − c)²) over the span to rounding error."""
    # Its k-th Chebyshev coefficient falls at least as fast as exp(−k²/(γ span²)).
    return int(min(6.1 * math.sqrt(gamma) * span + 12, 1e6))


def nodes_for_pole(pole: complex) -> int:
    """Enough nodes on [−1, 1] to give a function with no nearer pole to rounding error."""
    return int(36 / max(abs(cmath.acos(pole).imag), 1e-6)) + 2


@lru_cache(maxsize=64)
def _unit_nodes(count: int) -> tuple[Floats, Floats]:
    nodes = chebpts1(count)
    return nodes, np.linalg.inv(chebvander(nodes, count - 1)).astype(float)
