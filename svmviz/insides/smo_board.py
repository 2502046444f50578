"""SMO, one pair of α at a time."""

from svmviz.analysis.estimate import from_alpha
from svmviz.arrays import Ints
from svmviz.insides.replay import estimate_facts, objective_blocks, recorded_once, step_slider
from svmviz.insides.walks import SMO_TOLERANCE, Move, SmoSteps, smo_walk
from svmviz.plots.scene import Label, Line
from svmviz.plots.walk import box_scene, estimate_scene
from svmviz.svm.gram import gram_of
from svmviz.svm.multiclass import Pair
from svmviz.svm.problem import Problem, Solution
from svmviz.views.frame import Block, Chart, Frame, Stage, Text
from svmviz.wording import count, number, subscript
from svmviz.work.fit import Fit

KNOB = "smo-step"
START = (
    "Every α starts at 0, so w = 0. One α cannot move alone, because Σαy must stay 0. So each "
    "step takes a point from the worst breach of the KKT conditions, and the partner that "
    "promises the most gain, and moves the two together."
)
_walk = recorded_once(smo_walk)


def smo_frame(stage: Stage, fit: Fit, pair: Pair) -> Frame:
    solution, problem = pair.solution, pair.solution.problem
    walk, objectives = _walk(solution, stage.budget)
    slider = step_slider(stage, KNOB, len(walk))
    step = int(slider.value)
    now = from_alpha(problem, gram_of(problem, stage.budget), walk.alpha(step))
    scene = estimate_scene(fit, pair, now, stage.window)

    of = f"the first {len(walk):,}" if walk.capped else f"{len(walk):,}"
    panel: list[Block] = [Text(f"SMO: step {step:,} of {of}", "heading")]
    if step:
        move = walk.move(step)
        rows = fit.rows(pair)[move.rows]
        points = fit.data.X[rows]
        scene.lines.append(Line(points, "accent", 2.5, arrows=2, name="chosen pair"))
        for point, text in zip(points, _changes(move, rows), strict=True):
            scene.labels.append(Label(point[0], point[1], text, "accent"))
        panel += _move_blocks(move, rows, problem)
    else:
        panel.append(Text(START))
    panel += objective_blocks(objectives, step, now, solution)
    panel.append(_progress(walk, step, solution, now.certificate.primal))
    return Frame(scene, [[slider]], panel, facts=estimate_facts(fit, pair, now))


def _names(rows: Ints) -> list[str]:
    return [f"α{subscript(row)}" for row in rows]


def _changes(move: Move, rows: Ints) -> list[str]:
    return [
        f"{name} = {number(after, 3)} ({'+' if change > 0 else ''}{number(change, 2)})"
        for name, after, change in zip(
            _names(rows), move.after, move.after - move.before, strict=True
        )
    ]


def _move_blocks(move: Move, rows: Ints, problem: Problem) -> list[Block]:
    first, second = _names(rows)
    y = problem.y[move.rows]
    sign = y[0] * y[1]
    constant = number(move.before[0] + sign * move.before[1], 3)
    line = f"{first} {'+' if sign > 0 else '−'} {second} = {constant}"
    box = "the region α ≥ 0" if problem.hard else "the box 0 ≤ α ≤ C"
    # With twin points, or a kernel that is not convex, a clipped step may have no peak ahead.
    outcome = (
        f"Along it the dual is still rising at the edge of {box}, so the step is clipped."
        if move.clipped
        else f"Along it the dual peaks within {box}, and the step goes there."
    )
    return [
        Text(f"Σαy = 0 keeps the pair on the line {line}. {outcome}"),
        Chart(box_scene(move, problem.C[move.rows]), first, second, 175),
    ]


def _progress(walk: SmoSteps, step: int, solution: Solution, primal: float) -> Text:
    if step == len(walk) and not walk.capped:
        stop = f"SMO stops: no pair breaks the KKT conditions by more than {SMO_TOLERANCE:g}."
        return Text(stop, "good")
    if step == len(walk):
        return Text(
            f"Capped at {count(step, 'step')}, before SMO had finished. It needs fewer with a "
            "smaller C, scaled features or fewer points.",
            "warning",
        )
    if solution.local:
        return Text("This problem is not convex, so no primal bounds the dual.", "muted")
    if primal == float("inf"):
        return Text("The primal is ∞ while f falls well short of the hard margin.", "muted")
    return Text("The dual rises at every step. The primal stays above it, but can jump.", "muted")
