"""The lessons, in order. Their ids are in links and saved scenes, so they never change."""

from svmviz.lessons.duality import SUPPORT_VECTORS
from svmviz.lessons.kernel_trick import CIRCLES, XOR
from svmviz.lessons.lesson import Lesson
from svmviz.lessons.margins import SMALLEST_NORM, TWO_MARGINS
from svmviz.lessons.soft_margin import SOFT_MARGIN
from svmviz.lessons.uniqueness import UNIQUENESS
from svmviz.lessons.which_line import WHICH_LINE
from svmviz.views.frame import Board

LESSONS: dict[str, Lesson] = {
    "which-line": WHICH_LINE,
    "two-margins": TWO_MARGINS,
    "smallest-norm": SMALLEST_NORM,
    "support-vectors": SUPPORT_VECTORS,
    "uniqueness": UNIQUENESS,
    "soft-margin": SOFT_MARGIN,
    "kernel-trick": CIRCLES,
    "kernel-trick-xor": XOR,
}

LESSON_BOARDS: dict[str, Board] = {
    name: Board(lesson.draw, "lessons", lesson.opening, len(lesson.steps))
    for name, lesson in LESSONS.items()
}
