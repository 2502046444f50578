"""See how a support vector machine works, and fit one to a certified optimum."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from svmviz.svm.errors import (
    NotSeparableError,
    PrecisionError,
    SolveError,
    TimeLimitError,
    UnboundedError,
)

if TYPE_CHECKING:
    from svmviz.data.dataset import Dataset
    from svmviz.data.files import load
    from svmviz.svm.estimator import SVM

__all__ = [
    "SVM",
    "Dataset",
    "NotSeparableError",
    "PrecisionError",
    "SolveError",
    "TimeLimitError",
    "UnboundedError",
    "load",
]

# Imported on first use, so that the server can listen before cvxpy and scikit-learn have loaded.
_HOMES = {"SVM": "svm.estimator", "Dataset": "data.dataset", "load": "data.files"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
    return getattr(import_module(f"svmviz.{_HOMES[name]}"), name)
