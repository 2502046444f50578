"""tuning."""

from svmviz.ui.sidebar import sidebar

sidebar()
