"""All that the app takes from scikit-learn.

Importing it takes a quarter of the app's start, so code that the first picture needs imports this
module only where it calls it. Threads that come at once then wait on this one module, where
importing different parts of scikit-learn side by side could deadlock.
"""

import warnings

from sklearn.datasets import load_breast_cancer, load_iris, load_svmlight_file, load_wine
from sklearn.metrics import auc, confusion_matrix, roc_curve
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.svm import SVC

__all__ = [
    "SVC",
    "StratifiedKFold",
    "auc",
    "confusion_matrix",
    "load_breast_cancer",
    "load_iris",
    "load_svmlight_file",
    "load_wine",
    "roc_curve",
    "train_test_split",
]

# Whoever caps SVC's iterations says so in the page.
warnings.filterwarnings("ignore", "Solver terminated early", module="sklearn.svm")
