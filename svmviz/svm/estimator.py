"""The solver as a scikit-learn classifier."""

import math
from itertools import combinations
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from svmviz.arrays import Floats
from svmviz.svm.budget import Budget
from svmviz.svm.kernels import KERNEL_NAMES, GammaRule, Kernel, KernelName, resolve_gamma
from svmviz.svm.layout import packed_coefficients
from svmviz.svm.multiclass import fit_model, tally
from svmviz.svm.problem import Formulation


class SVM(ClassifierMixin, BaseEstimator):
    """A support vector classifier solved to a certified optimum, with SVC's layout and signs.

    Parameters
    ----------
    C : positive float. `math.inf` is the hard margin.
    kernel, gamma, degree, coef0, class_weight, decision_function_shape : as in SVC.
    formulation : "dual" or "primal", the problem that is handed to cvxpy.
    warm_start : whether a refit starts from the last solution.
    time_limit : the seconds that one fit may take.

    Attributes
    ----------
    classes_, class_weight_, support_, support_vectors_, n_support_, dual_coef_, intercept_,
    coef_ : as in SVC.
    model_ : the one-vs-one `Model`. Each of its `pairs` has a `solution` with every point's α,
        slack and role, and the certificate.

    `fit` raises a `SolveError` rather than return anything but an optimum: `NotSeparableError`,
    `UnboundedError`, `PrecisionError` or `TimeLimitError`.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        kernel: KernelName = "rbf",
        gamma: float | GammaRule = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        class_weight: dict[Any, float] | Literal["balanced"] | None = None,
        formulation: Formulation = "dual",
        warm_start: bool = False,
        decision_function_shape: Literal["ovr", "ovo"] = "ovr",
        time_limit: float = 60.0,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.formulation = formulation
        self.warm_start = warm_start
        self.decision_function_shape = decision_function_shape
        self.time_limit = time_limit

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (samples, features) and one label for each sample."""
        self._check_parameters()
        last = getattr(self, "model_", None) if self.warm_start else None
        # A fit that fails must not leave the last model answering for the new data.
        for name in [name for name in vars(self) if name.endswith("_") and name[0] != "_"]:
            delattr(self, name)
        points, targets = validate_data(self, X, y, dtype=np.float64, order="C", copy=True)
        check_classification_targets(targets)
        classes, labels = np.unique(targets, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"An SVM needs two classes or more; got 1 class, {classes[0]}.")
        weights = np.ones(len(classes))
        if self.class_weight is not None:
            weights = compute_class_weight(self.class_weight, classes=classes, y=targets)
        if not np.all((weights > 0) & np.isfinite(weights)):
            raise ValueError(f"class_weight must be positive; got {self.class_weight!r}.")

        gamma = resolve_gamma(self.gamma, points)
        model = fit_model(
            points,
            labels,
            float(self.C) * weights[labels],
            Kernel(self.kernel, gamma, int(self.degree), float(self.coef0)),
            formulation=self.formulation,
            last=last,
            budget=Budget(self.time_limit),
        )
        self.model_, self.classes_, self.class_weight_ = model, classes, weights
        self.support_ = model.support.astype(np.int32)
        self.support_vectors_ = points[model.support]
        self.n_support_ = np.bincount(labels[model.support]).astype(np.int32)
        packed, intercepts = packed_coefficients(model)
        self.dual_coef_, self.intercept_ = -self._sign * packed + 0.0, -self._sign * intercepts
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    @property
    def _sign(self) -> int:
        """SVC makes the later class positive for two classes, but the earlier for more."""
        return 1 if len(self.classes_) == 2 else -1

    @property
    def coef_(self) -> Floats:
        """Each pair's w, shape (pairs, features), for the linear kernel."""
        check_is_fitted(self)
        if self.model_.kernel.name != "linear":
            raise AttributeError("coef_ is only available with the linear kernel.")
        return self._sign * np.array([pair.solution.w for pair in self.model_.pairs])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        points = self._points(X)
        return self.classes_[self.model_.predict(points)]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Shape (samples,) for two classes; else (samples, classes), or (samples, pairs)."""
        points = self._points(X)
        decisions, count = self.model_.decisions(points), len(self.classes_)
        if count == 2:
            return decisions[0]
        if self.decision_function_shape == "ovo":
            return -decisions.T
        confidence = np.zeros((count, len(points)))
        for (negative, positive), values in zip(
            combinations(range(count), 2), decisions, strict=True
        ):
            confidence[positive] += values
            confidence[negative] -= values
        # Squashed to under a third of a vote, confidence can only order tied classes.
        return (tally(count, decisions) + confidence / (3 * (np.abs(confidence) + 1))).T

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _check_parameters(self) -> None:
        def number(value: object) -> float:
            return float(value) if isinstance(value, Real) else math.nan

        rules = {
            "C": (number(self.C) > 0, "positive, or math.inf for the hard margin"),
            "kernel": (self.kernel in KERNEL_NAMES, f"one of {KERNEL_NAMES}"),
            "gamma": (
                0 <= number(self.gamma) < math.inf or self.gamma in ("scale", "auto"),
                "'scale', 'auto' or a finite number from 0 up",
            ),
            "degree": (
                isinstance(self.degree, Integral) and 0 <= self.degree <= 100,
                "a whole number from 0 to 100",
            ),
            "coef0": (math.isfinite(number(self.coef0)), "a finite number"),
            "formulation": (self.formulation in ("dual", "primal"), "'dual' or 'primal'"),
            "decision_function_shape": (
                self.decision_function_shape in ("ovr", "ovo"),
                "'ovr' or 'ovo'",
            ),
            "time_limit": (number(self.time_limit) > 0, "a positive number of seconds"),
        }
        for name, (valid, wanted) in rules.items():
            if not valid:
                raise ValueError(f"{name} must be {wanted}; got {getattr(self, name)!r}.")
