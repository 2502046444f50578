"""Why an SVM is what it is, one question at a time."""

from svmviz.ui.board.show import show_board
from svmviz.ui.lessons import current_lesson, lesson_details, lesson_sidebar

lesson = current_lesson()
lesson_sidebar(lesson)
show_board(lesson)
lesson_details(lesson)
