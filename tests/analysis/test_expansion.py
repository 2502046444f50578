from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import make_blobs

from svmviz.analysis.expansion import ballot, hyperplane, support_table, survives_rounding, terms
from svmviz.data.dataset import Dataset
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import clouds, fit_named, petals


def test_written_terms_add_up_to_f():
    fit = fit_named("classic")
    X = fit.scaler.apply(fit.data.X)
    for pair, f in zip(fit.model.pairs, fit.data_decisions[:, 140], strict=True):
        parts = [
            t.coefficient * np.exp(-np.sum((X[t.row] - X[140]) ** 2)) for t in terms(fit, pair, 99)
        ]
        assert sum(parts) + pair.solution.b == pytest.approx(f)


def test_hyperplane_is_in_the_datas_own_units():
    fit = fit_dataset(petals((1, 2)), Settings(scaling="standard"))
    w, b = hyperplane(fit, fit.model.pairs[0])
    assert fit.data.X @ w + b == pytest.approx(fit.data_decisions[0])


def test_a_feature_may_share_a_name_with_a_column_of_the_table():
    fit = fit_dataset(replace(petals((0, 1)), feature_names=("y", "class")), Settings(hard=True))
    table = support_table(fit, fit.model.pairs[0])
    assert table["row i"].tolist() == [44, 98]
    assert (table["y"].tolist(), table["y (2)"].tolist()) == ([-1, 1], [1.9, 3.0])


@pytest.mark.parametrize(("shift", "survives"), [(0, True), (2000, False)])
def test_five_digits_give_f_unless_the_terms_cancel(shift, survives):
    X, y = make_blobs(80, centers=[[0, 0], [2, 1]], random_state=0)
    fit = fit_dataset(Dataset.from_columns(X + shift, y, ("a", "b")), Settings(kernel="poly"))
    assert survives_rounding(fit.model.pairs[0], 5) == survives


def test_a_tied_vote_lists_the_winner_first():
    data = Dataset.from_columns(*make_blobs(random_state=27), ("p", "q"))
    assert ballot(fit_dataset(data, Settings()), np.array([1.6, 8.1])).leaders == ["0", "1", "2"]


def test_a_sample_that_overflows_is_refused():
    fit = fit_dataset(clouds([0, 1], "ab"), Settings(kernel="poly"))
    with pytest.raises(ValueError, match="overflows"):
        ballot(fit, np.full(3, 1e200))
