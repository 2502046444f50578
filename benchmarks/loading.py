"""Loading a CSV file, beside pandas reading the same file without checks or proposals."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.report import Row, timed
from svmviz.data.files import load

SHAPES = ((500, 4), (5_000, 4), (50_000, 4), (50_000, 100))


def run() -> list[Row]:
    random = np.random.default_rng(0)
    results = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        for rows, features in SHAPES:
            frame = pd.DataFrame(random.normal(size=(rows, features)).round(4)).add_prefix("x")
            frame["class"] = random.choice(["setosa", "versicolor", "virginica"], rows)
            frame.to_csv(path, index=False)
            results.append(
                Row(
                    f"Load a CSV file, {rows:,} rows × {features} features",
                    timed(partial(load, path)),
                    "pandas.read_csv",
                    timed(partial(pd.read_csv, path)),
                    f"{path.stat().st_size / 2**20:.2f} MB",
                )
            )
    return results
