"""Timing, and the table that the benchmarks print."""

import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours_ms: float
    baseline: str = ""
    baseline_ms: float | None = None
    note: str = ""


def timed(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of `work`, in milliseconds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def as_markdown(rows: Iterable[Row]) -> str:
    lines = ["| Work | svmviz, ms | Against | Its ms | Speed-up | Note |", "|---" * 6 + "|"]
    for row in rows:
        against = ("", "")
        if row.baseline_ms is not None:
            against = (f"{row.baseline_ms:,.1f}", f"{row.baseline_ms / row.ours_ms:.2f}×")
        cells = (row.work, f"{row.ours_ms:,.1f}", row.baseline, *against, row.note)
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
