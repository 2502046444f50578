"""Draw points and watch the solution follow."""

from svmviz.ui.board.show import show_board, wait_for_rival
from svmviz.ui.details import details
from svmviz.ui.sidebar import sidebar
from svmviz.work.setup import PLAYGROUND

sidebar(axes=True, model=False)
show_board(PLAYGROUND)
details()
wait_for_rival()
