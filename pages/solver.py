"""solver."""

from svmviz.ui.sidebar import sidebar

sidebar()
