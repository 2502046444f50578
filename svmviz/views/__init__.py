"""What the board shows: from a setup to a Frame, the same way for previews and commits."""
