"""Pairs of features, ranked by how well they tell the classes apart."""

from svmviz.ui import session
from svmviz.ui.pairs import offer_data, show_ranking

setup = session.setup()
if len(setup.data.feature_names) > 2:
    show_ranking(setup)
else:
    offer_data(setup)
