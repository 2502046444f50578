"""The lessons, in order."""

from svmviz.views.frame import Board

LESSON_BOARDS: dict[str, Board] = {}
