"""The boards of the Solver page."""

from functools import partial

from svmviz.insides.interior_board import interior_frame
from svmviz.insides.replay import replay
from svmviz.insides.smo_board import smo_frame
from svmviz.views.frame import Board

SOLVER_BOARDS: dict[str, Board] = {
    "smo": Board(partial(replay, smo_frame), "solver"),
    "interior-point": Board(partial(replay, interior_frame), "solver"),
}
