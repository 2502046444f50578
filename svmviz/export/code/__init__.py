"""Python, R and MATLAB scripts that train the current model again."""

from svmviz.export.code.matlab import MATLAB
from svmviz.export.code.python import PYTHON
from svmviz.export.code.r import R

LANGUAGES = (PYTHON, R, MATLAB)
