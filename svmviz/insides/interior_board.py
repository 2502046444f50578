"""The interior-point method, which moves every α at once."""

from svmviz.analysis.estimate import Estimate
from svmviz.insides.replay import estimate_facts, objective_blocks, recorded_once, step_slider
from svmviz.insides.walks import interior_walk
from svmviz.plots.walk import complementarity_scene, estimate_scene
from svmviz.svm.multiclass import Pair
from svmviz.views.frame import Block, Chart, Frame, Stage, Text
from svmviz.wording import number
from svmviz.work.fit import Fit

KNOB = "interior-step"
# No α ever reaches 0, so rings on all would say nothing.
LEAST_RINGED = 0.01
METHOD = (
    f"Each step moves every α, keeping 0 < α < C; rings mark those over {LEAST_RINGED:.0%} of the "
    "largest. At the optimum, every point is on the green stair."
)
_walk = recorded_once(interior_walk)


def interior_frame(stage: Stage, fit: Fit, pair: Pair) -> Frame:
    solution = pair.solution
    walk, objectives = _walk(solution, stage.budget)
    last = len(walk.estimates) - 1
    slider = step_slider(stage, KNOB, last)
    step = int(slider.value)
    now = walk.estimates[step]
    scene = estimate_scene(fit, pair, now, stage.window, LEAST_RINGED)

    remark = Text(
        "R's quadprog is often called interior-point, but it is a dual active-set method.", "muted"
    )
    if step == last:
        remark = _ending(now)
    elif solution.problem.hard:
        remark = Text(
            f"The hard margin has no C. Here C = {number(walk.C[0], 3)} stands in: it is above "
            "every optimal α, so the optimum is the same.",
            "muted",
        )
    panel: list[Block] = [
        Text(f"Interior point: step {step} of {last}", "heading"),
        Text(METHOD),
        Chart(complementarity_scene(pair, now, walk.C), "y·f", "α / C", 175),
        *objective_blocks(objectives, step, now, solution),
        remark,
    ]
    return Frame(scene, [[slider]], panel, facts=estimate_facts(fit, pair, now))


def _ending(last: Estimate) -> Text:
    if last.certified:
        return Text("It stops: the gap has all but closed, with no α quite on a bound.", "good")
    return Text(
        "It stops short of the optimum: rounding keeps the gap open. Scale the features, "
        "or lower C.",
        "warning",
    )
