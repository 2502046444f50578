"""`python -m benchmarks [name ...]` prints a table for each benchmark, or for those named."""

import sys
from importlib import import_module

from benchmarks.report import as_markdown
from svmviz.svm.blas import one_blas_thread

NAMES = ("live", "cold", "pages", "tuning", "loading", "spam", "hall", "reliability")

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
with one_blas_thread():
    for name in sys.argv[1:] or NAMES:
        rows = import_module(f"benchmarks.{name}").run()
        print(f"\n## {name}\n\n{as_markdown(rows)}", flush=True)
