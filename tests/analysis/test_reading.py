import pytest

from svmviz.analysis import reading
from svmviz.analysis.layouts import E1071, LIBSVM, SKLEARN, layout_of
from svmviz.data.dataset import Dataset
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import fit_named


@pytest.fixture
def line():
    """a at 1, b at 3 and 4, c at 6: only 3 holds b against a, and only 4 against c."""
    data = Dataset.from_columns([1, 3, 4, 6], list("abbc"), ("x",))
    return layout_of(fit_dataset(data, Settings(C=10)), LIBSVM)


def test_a_row_is_explained_pair_by_pair(line):
    (first, support), (second, zero) = reading.explain(line, 1)
    assert (first, second) == ("Against a: −0.5", "Against c: 0")
    assert "negative side (y = −1) with α = 0.5;" in support
    assert "outside the margin (y·f = 2, above 1)" in zero


def test_table_names_the_class_that_each_entry_is_against(line):
    table = reading.coefficient_table(line, 10)
    assert table["sv_coef(:,1)"] == pytest.approx([0.5, -0.5, 0, -0.08])
    assert table["1 is against"] == ["b", "a", "a", "a"]
    assert table["2 is against"] == ["c", "c", "c", "b"]


def test_b_is_shown_as_minus_rho(line):
    table = reading.surface_table(line)
    assert (table["rho"], table["b = −rho"]) == (["−2", "−1.4", "−5"], ["2", "1.4", "5"])


def test_an_index_among_training_rows_is_traced_to_its_data_row():
    layout = layout_of(fit_named("classic"), LIBSVM)
    index = layout.indices[-1]
    assert f"sv_indices {index} is row {index - 61 + 100} of" in reading.identify(layout, 35)


@pytest.mark.parametrize(
    ("tool", "shape"), [(LIBSVM, "[36×2 double]"), (E1071, "[1:36, 1:2]"), (SKLEARN, "(2, 36)")]
)
def test_printout_has_the_tools_shape(tool, shape):
    assert shape in reading.printout(layout_of(fit_named("classic"), tool))
