"""The baseline: a Streamlit slider, SVC, and a Plotly contour of its decision function."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

from svmviz.data.shapes import generate

data = generate("moons", int(st.query_params["points"]), 0.3, 11)
model = SVC(C=st.slider("C", 1.0, 30.0, 10.0, 0.5)).fit(data.X, data.labels)
xs, ys = np.linspace(-3.5, 3.5, 160), np.linspace(-2.5, 2.5, 120)
grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
contour = go.Contour(x=xs, y=ys, z=model.decision_function(grid).reshape(len(ys), len(xs)))
points = go.Scatter(x=data.X[:, 0], y=data.X[:, 1], mode="markers", marker_color=data.labels)
st.plotly_chart(go.Figure([contour, points]), key="figure")
