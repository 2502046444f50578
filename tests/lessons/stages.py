"""Drawing a lesson without a page, and reading its Frame."""

import numpy as np

from svmviz.data.dataset import Dataset
from svmviz.lessons.catalogue import LESSONS
from svmviz.views.frame import Button, Chart, Stage, Table, Text
from svmviz.work.setup import Setup


def setup_of(X, labels, **settings):
    X, labels = np.array(X, float).reshape(-1, 2), np.array(labels, np.intp)
    data = Dataset(X, labels, ("A", "B", "C"), ("x₁", "x₂"), "class", np.zeros(len(X), bool))
    return Setup(data, "points").with_settings(**settings).framed()


def stage_for(setup, **knobs):
    display = setup.display.changed(knobs=setup.display.knobs | knobs)
    return Stage(setup.board_data, setup.settings, display, display.view.window(1.4))


def draw(name, step, setup=None, **knobs):
    lesson = LESSONS[name]
    index = [each.title for each in lesson.steps].index(step)
    return lesson.draw(stage_for(setup or lesson.opening(), step=index, **knobs))


def words(frame):
    return "\n".join(block.text for block in frame.panel if isinstance(block, Text))


def table(frame):
    rows = next(block.rows for block in frame.panel if isinstance(block, Table))
    return {name: cells for name, *cells in rows}


def value(cell):
    return float(cell.replace("−", "-"))


def chart_of(frame):
    return next(block.scene for block in frame.panel if isinstance(block, Chart))


def button(frame):
    return next(each for row in frame.controls for each in row if isinstance(each, Button))


def line(scene, name):
    points = next(each.points for each in scene.lines if each.name == name)
    return points[np.isfinite(points).all(axis=1)]
