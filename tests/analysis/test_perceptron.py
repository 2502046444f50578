import numpy as np
import pytest

from svmviz.analysis.perceptron import perceptron_runs
from svmviz.data.shapes import generate


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (1e3, 1e9)])
def test_runs_end_on_different_lines_that_all_separate(scale, shift):
    data = generate("blobs", 30, 0.1, 0)
    X, y = scale * data.X + shift, 2.0 * data.labels - 1
    runs = perceptron_runs(X, y, 20)
    assert runs.finished.all()
    assert (np.sign(X @ runs.w.T + runs.b) == y[:, None]).all()
    assert len(np.unique(np.arctan2(*runs.w.T).round(6))) == 20


def test_no_run_finishes_on_xor():
    X = np.array([(0.0, 0), (1, 1), (0, 1), (1, 0)])
    assert not perceptron_runs(X, np.array([-1.0, -1, 1, 1]), 5).finished.any()
