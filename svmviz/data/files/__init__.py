"""Read people's files: bytes → Table → proposed columns → Dataset."""

from svmviz.data.files.formats import read_table, sheet_names
from svmviz.data.files.loading import Loaded, load, to_dataset
from svmviz.data.files.proposal import Proposal, propose
from svmviz.data.files.table import Table

__all__ = [
    "Loaded",
    "Proposal",
    "Table",
    "load",
    "propose",
    "read_table",
    "sheet_names",
    "to_dataset",
]
