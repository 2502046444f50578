"""The classroom experiment whose `sv_coef` is 36×2."""

from dataclasses import replace

import numpy as np

from svmviz.data.builtin import Source
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup

TRAINING_ROWS = 30


def classic_experiment(setup: Setup) -> Setup:
    """Iris, trained on the first rows of each species, and scaled to [0, 1] over all rows."""
    iris = setup.with_source(Source(name="iris"))
    held_out = np.ones(len(iris.data), bool)
    for label in range(len(iris.data.classes)):
        held_out[np.flatnonzero(iris.data.labels == label)[:TRAINING_ROWS]] = False
    settings = Settings(
        C=2.0,
        kernel="rbf",
        gamma=1.0,
        scaling="unit",
        scale_on="all",
        formulation=setup.settings.formulation,
    )
    return replace(iris, data=replace(iris.data, held_out=held_out), settings=settings).framed()
