"""The solver's insides: the standard QP, two methods step by step, a comparison, and spam."""

from svmviz.ui.board.show import show_board
from svmviz.ui.solver.sections import SWITCH_HEIGHT, section_switch
from svmviz.ui.solver.side_by_side import side_by_side_section
from svmviz.ui.solver.spam import spam_section
from svmviz.ui.solver.standard_qp import standard_qp_section

section = section_switch()
match section:
    case "qp":
        standard_qp_section()
    case "side-by-side":
        side_by_side_section()
    case "spam":
        spam_section()
    case _:
        show_board(section, above=SWITCH_HEIGHT)
