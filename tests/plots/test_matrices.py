import numpy as np

from svmviz.data.builtin import Source
from svmviz.plots.matrices import matrices_figure
from svmviz.plots.palette import LIGHT
from svmviz.work.setup import Setup
from tests.insides.cases import KNOWN, qp_of


def test_a_small_set_has_its_entries_written_out():
    figure = matrices_figure(qp_of(KNOWN["li-hang"][0], 1e-8), LIGHT)
    written = {trace.name: [" ".join(row) for row in trace.text] for trace in figure.data}
    assert written == {
        "D": ["ε 0 0", "0 1 0", "0 0 1"],
        "d": ["0", "0", "0"],
        "A": ["1 1 −1", "3 4 −1", "3 3 −1"],
        "b₀": ["1 1 1"],
    }


def test_a_large_set_is_drawn_from_true_entries_and_keeps_its_identity_blocks():
    qp = qp_of(Setup.opening(Source(name="moons", size=900)))
    figure = matrices_figure(qp, LIGHT)
    rows, columns, values = np.moveaxis(figure.data[2].customdata, 2, 0)
    entries = qp.A.toarray()[rows.astype(int) - 1, columns.astype(int) - 1]
    np.testing.assert_allclose(values, entries, rtol=1e-6)
    assert np.array_equal(values[3:], np.hstack([np.eye(40), np.eye(40)]))
    assert {"b", "w", "ξ", "ξ ≥ 0"} <= {note.text for note in figure.layout.annotations}
