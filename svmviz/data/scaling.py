"""Scaling each feature before a fit."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from svmviz.arrays import Floats

Scaling = Literal["none", "standard", "unit"]
SCALING_TITLES: dict[Scaling, str] = {
    "none": "None",
    "standard": "Standardise",
    "unit": "To [0, 1]",
}


@dataclass(frozen=True, eq=False)
class Scaler:
    """scaled = (x − offset) / scale, as StandardScaler (with n) or MinMaxScaler gives it."""

    offset: Floats
    scale: Floats

    @classmethod
    def fitted(cls, scaling: Scaling, X: Floats) -> Self:
        if scaling == "none" or not len(X):
            return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        span = np.ptp(X, axis=0)
        offset, scale = (X.mean(0), X.std(0)) if scaling == "standard" else (X.min(0), span)
        return cls(offset, np.where((span > 0) & (scale > 0), scale, 1.0))

    def apply(self, X: Floats) -> Floats:
        return (X - self.offset) / self.scale
