"""The sections of the Solver page."""
