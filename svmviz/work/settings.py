"""Everything that decides the model, apart from the data."""

import math
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from svmviz.arrays import Floats, Ints
from svmviz.data.dataset import MAX_CLASSES
from svmviz.data.scaling import Scaling
from svmviz.record import Record
from svmviz.svm.kernels import GammaRule, Kernel, KernelName, resolve_gamma
from svmviz.svm.problem import Formulation

KERNEL_TITLES: dict[KernelName, str] = {
    "linear": "Linear",
    "poly": "Polynomial",
    "rbf": "RBF",
    "sigmoid": "Sigmoid",
}
SMALLEST, LARGEST = 1e-15, 1e15
MAX_DEGREE = 10
Positive = Annotated[float, Field(ge=SMALLEST, le=LARGEST)]
ClassWeights = Annotated[tuple[Positive, ...], Field(max_length=MAX_CLASSES)]


class Settings(Record):
    """C is kept while `hard` is on, so that switching back restores it."""

    hard: bool = False
    C: Positive = 1.0
    kernel: KernelName = "linear"
    gamma: Positive | GammaRule = "scale"
    degree: int = Field(default=3, ge=1, le=MAX_DEGREE)
    coef0: float = Field(default=0.0, ge=-1e6, le=1e6)
    class_weight: Literal["equal", "balanced"] | ClassWeights = "equal"
    formulation: Formulation = "dual"
    scaling: Scaling = "none"
    scale_on: Literal["training", "all"] = "training"

    @property
    def cost(self) -> float:
        return math.inf if self.hard else self.C

    def kernel_for(self, X: Floats) -> Kernel:
        if self.kernel == "linear":
            return Kernel()
        return Kernel(self.kernel, resolve_gamma(self.gamma, X), self.degree, self.coef0)

    def class_weights(self, labels: Ints) -> Floats:
        """The factor on C for each class index."""
        weights = np.ones(MAX_CLASSES)
        if self.class_weight == "balanced":
            sizes = np.bincount(labels, minlength=MAX_CLASSES)
            weights = len(labels) / (np.count_nonzero(sizes) * np.maximum(sizes, 1))
        elif self.class_weight != "equal":
            weights[: len(self.class_weight)] = self.class_weight
        return weights

    def svc_parameters(self, X: Floats, labels: Ints) -> dict[str, Any]:
        """The arguments that give this model from SVC or SVM, on scaled X and class indices."""
        kernel, weights = self.kernel_for(X), self.class_weights(labels)
        by_class = {int(index): float(weights[index]) for index in np.unique(labels)}
        return {
            "C": self.cost,
            "kernel": kernel.name,
            "gamma": kernel.gamma,
            "degree": kernel.degree,
            "coef0": kernel.coef0,
            "class_weight": None if self.class_weight == "equal" else by_class,
        }
