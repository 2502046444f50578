"""How 2,000 seeded random problems end."""

from collections import defaultdict

import numpy as np

from benchmarks.problems import outcome, random_problem
from benchmarks.report import Row, timed

PROBLEMS = 2000


def run() -> list[Row]:
    times, endings = defaultdict(list), []
    # The tests use the first seeds, so these are problems that nothing was tuned on.
    for seed in range(10_000, 10_000 + PROBLEMS):
        problem = random_problem(seed)
        spent = timed(lambda: endings.append(outcome(*problem)), 1)  # noqa: B023
        times[endings[-1]].append(spent)
    return [
        Row(ending, float(np.median(spent)), note=f"{len(spent)}, {len(spent) / PROBLEMS:.1%}")
        for ending, spent in sorted(times.items(), key=lambda item: -len(item[1]))
    ]
