"""Every board by name, so that a preview and a stored scene can say which one they mean."""

from svmviz.data.builtin import Source
from svmviz.insides.boards import SOLVER_BOARDS
from svmviz.lessons.catalogue import LESSON_BOARDS
from svmviz.views.frame import Board
from svmviz.views.playground import playground
from svmviz.work.setup import PLAYGROUND, Setup


def _first_screen() -> Setup:
    return Setup.opening(Source(name="blobs", size=40, noise=0.45, seed=3))


BOARDS: dict[str, Board] = {
    PLAYGROUND: Board(playground, "playground", _first_screen),
    **LESSON_BOARDS,
    **SOLVER_BOARDS,
}
