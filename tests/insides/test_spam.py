import numpy as np
import pytest

from svmviz.insides.spam import spam_sample, train_filter
from svmviz.plots.palette import LIGHT
from svmviz.plots.solver_charts import margins_figure, weights_figure


@pytest.fixture(scope="module")
def spam():
    return train_filter(None)


def test_every_fifth_row_gives_the_known_optimum(spam):
    assert spam.fit.train.tolist() == list(range(0, 4601, 5))
    assert spam.fit.data.classes == ("nonspam", "spam")
    assert spam.solution.objective == pytest.approx(167.432496, abs=1e-6)
    assert spam.solution.b == pytest.approx(-1.31712, abs=1e-5)
    assert spam.accuracy(held_out=False) == pytest.approx(1 - 66 / 921)


def test_held_out_accuracy_is_that_of_the_models_own_predictions(spam):
    data = spam.fit.data
    right = (spam.fit.predicted == data.labels)[data.held_out]
    assert spam.accuracy(held_out=True) == right.mean()
    assert np.array_equal(spam.margins(held_out=True) > 0, right)


def test_a_seed_fixes_a_fifth_of_the_rows():
    first, again, other = (spam_sample(seed).held_out for seed in (3, 3, 4))
    assert np.count_nonzero(~first) == 921
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_charts_show_the_largest_weights_and_every_message(spam):
    bars = weights_figure(spam.largest_weights(5), LIGHT).data[0]
    assert np.abs(bars.x).tolist() == sorted(np.abs(spam.solution.w), reverse=True)[:5]
    training, held_out = margins_figure(spam, LIGHT).data
    assert (training.y.sum(), held_out.y.sum()) == pytest.approx((1, 1))
    assert 921 * training.y[training.x == 1.125] >= spam.solution.free.sum()
