import json

import pytest

from svmviz.export.page import figure_html
from svmviz.lessons.catalogue import LESSONS
from tests.lessons.stages import draw


def plotted(html):
    """The traces and the layout that the page hands to Plotly."""
    call = html.rpartition("Plotly.newPlot(")[2].partition(",")[2].lstrip()
    traces, end = json.JSONDecoder().raw_decode(call)
    return traces, json.JSONDecoder().raw_decode(call[end:].lstrip(", "))[0]


@pytest.mark.parametrize(("step", "flat"), [("Lift", False), ("Back down", True)])
def test_each_class_is_drawn_once_and_only_a_flat_picture_has_axes(step, flat):
    data = LESSONS["kernel-trick"].opening().data
    traces, layout = plotted(figure_html(draw("kernel-trick", step).scene, data))
    markers = [trace["name"] for trace in traces if trace.get("mode") == "markers"]
    assert [name for name in markers if "support" not in name] == ["A", "B"]
    assert layout["xaxis"]["visible"] == layout["yaxis"]["visible"] == flat
