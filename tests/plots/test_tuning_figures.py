import numpy as np
import pytest

from svmviz.analysis.grid import Grid
from svmviz.analysis.path import CPath
from svmviz.analysis.validation import Trial, Validator, complete
from svmviz.data.builtin import Source, build
from svmviz.data.split import split
from svmviz.plots.evaluation import confusion_figure, mistakes_scene
from svmviz.plots.grid import grid_figure
from svmviz.plots.palette import LIGHT
from svmviz.plots.path import PathFigures
from svmviz.plots.scene import Ring
from svmviz.svm.budget import Budget
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings

MOONS = split(build(Source(name="moons")), 0.3)


def test_the_heatmap_tells_scores_from_failures_and_unscored_cells():
    grid = Grid(Validator(MOONS), Trial(Settings()))
    scored, timed_out = grid.pending()[:2]
    mean = scored(Budget()).mean
    timed_out(Budget(0))
    figure = grid_figure(grid, Settings(C=0.1), LIGHT)
    colours, targets = figure.data
    assert targets.text[:3] == (f"<b>★ {mean:.1%}</b>", "✕", "\u00a0")
    assert "time budget" in targets.hovertext[1]
    assert np.isfinite(colours.z).sum() == 1
    assert [(box.x0, box.y0) for box in figure.layout.shapes] == [(1.5, -0.5)]


def test_alpha_lines_are_named_by_their_rows_in_the_whole_data():
    path = CPath(Validator(MOONS), Trial(Settings(kernel="rbf")))
    complete(path)
    fit = fit_dataset(MOONS, Settings(kernel="rbf", C=10))
    (pair,) = fit.model.pairs
    drawn = np.zeros(len(MOONS))
    for trace in PathFigures(path, 1, LIGHT).alphas(0, relative=True).data:
        drawn[trace.customdata[trace.x == 10]] = trace.y[trace.x == 10]
    assert drawn[fit.rows(pair)] == pytest.approx(pair.solution.alpha / 10)


def test_only_mistakes_on_the_judged_rows_are_flagged():
    fit = fit_dataset(MOONS, Settings())
    marks = mistakes_scene(fit, MOONS, MOONS.held_out).marks
    wrong = MOONS.held_out & (fit.predict(MOONS.X) != MOONS.labels)
    assert wrong.any()
    assert np.array_equal(marks.rings == Ring.FLAGGED, wrong)


def test_class_names_stay_text():
    names = ("<b>", "$x$")
    ticks = confusion_figure(names, np.eye(2, dtype=int), LIGHT).layout.xaxis.ticktext
    assert ticks == ("&lt;b&gt;", "&#36;x&#36;")
