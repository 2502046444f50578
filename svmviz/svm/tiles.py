"""Cutting points into groups of neighbours, on which a narrow kernel acts almost alone."""

import numpy as np

from svmviz.arrays import Floats, Ints


def tiles(points: Floats, size: int, random: np.random.Generator) -> list[Ints]:
    """Rows, at most `size` to a tile. The cuts are random, so each call has other seams."""
    done, pending = [], [np.arange(len(points))]
    while pending:
        rows = pending.pop()
        if len(rows) <= size:
            done.append(rows)
            continue
        part = points[rows]
        # A difference of two points tends to lie along the group's longer side.
        chords = np.diff(part[random.integers(len(rows), size=5)], axis=0)
        across = chords[np.square(chords).sum(axis=1).argmax()]
        cut = int(len(rows) * random.uniform(0.4, 0.6))
        pending += np.split(rows[np.argpartition(part @ across, cut)], [cut])
    return done
