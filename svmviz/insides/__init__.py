"""The solver's insides: the standard QP, and solvers' steps laid out to watch."""
