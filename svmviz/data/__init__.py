"""Data sets: the record, the built-in ones and file readers."""
