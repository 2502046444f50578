"""The boards of the Solver page."""

from svmviz.views.frame import Board

SOLVER_BOARDS: dict[str, Board] = {}
