"""The lessons: each a question, a board to move and a few sentences."""
