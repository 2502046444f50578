"""Draw points and watch the solution follow."""

from svmviz.ui.board.show import show_board, wait_for_rival
from svmviz.ui.details import details
from svmviz.work.setup import PLAYGROUND

show_board(PLAYGROUND)
details()
wait_for_rival()
