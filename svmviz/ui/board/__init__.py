"""The live board: its component, its socket and its JavaScript."""
