"""The sidebar: the data and settings that all pages share."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from svmviz.data.builtin import CATALOGUE, Source, build
from svmviz.data.dataset import MAX_ROWS
from svmviz.data.scaling import SCALING_TITLES
from svmviz.data.shapes import SHAPES
from svmviz.insides.boards import SOLVER_BOARDS
from svmviz.ui import session
from svmviz.ui.sharing import share_button
from svmviz.ui.solver.sections import current_section
from svmviz.ui.upload import upload_button
from svmviz.ui.widgets import as_text, bound
from svmviz.wording import count
from svmviz.work.settings import KERNEL_TITLES, LARGEST, MAX_DEGREE, SMALLEST
from svmviz.work.setup import PLAYGROUND, Setup


def sidebar(page: str) -> None:
    """Draw this outside the page's script, where its widgets outlast a change of page.

    A board has its own controls for the model, and the Lessons page has a sidebar of its own.
    """
    if page == "lessons":
        return
    setup = session.setup()
    solver_board = page == "solver" and current_section() in SOLVER_BOARDS
    with st.sidebar:
        # The containers keep each widget in one place, so that the browser does not rebuild it.
        with st.container():
            _data_set(setup)
            if page in ("playground", "solver") and len(setup.data.feature_names) > 2:
                _axes(setup)
        upload_button()
        share_button(session.current().board if solver_board else PLAYGROUND)
        with st.container():
            if page != "playground" and not solver_board:
                _model(setup)
            _kernel_shape(setup)
        _preparation(setup)
        _class_weights(setup)


def _setting(widget: Any, label: str, name: str, **options: Any) -> None:
    value = getattr(session.setup().settings, name)
    apply = lambda new: session.change_settings(**{name: new})  # noqa: E731
    bound(widget, label, value, apply, key=f"setting-{name}", **options)


def _load(source: Source) -> None:
    if session.setup().source is None and len(session.setup().data):
        session.current().messages.append("Undo brings back the points that you had.")
    session.change(session.setup().with_source(source))


def _data_set(setup: Setup) -> None:
    work = session.current()
    work.recipe = recipe = setup.source or work.recipe
    if recipe and CATALOGUE[recipe.name].title != setup.title:
        recipe = None

    def pick(name: str | None) -> None:
        # A cloud keeps the size and seed; the noise that suits one shape would drown another.
        if name and recipe and {name, recipe.name} <= SHAPES.keys():
            _load(Source(name=name, size=max(recipe.size, 100), seed=recipe.seed))
        elif name:
            _load(Source(name=name))

    bound(
        st.selectbox,
        "Data",
        setup.source and setup.source.name,
        pick,
        key="source",
        options=list(CATALOGUE),
        format_func=lambda name: CATALOGUE[name].title,
        placeholder=f"{setup.title} (edited)" if recipe else setup.title,
        help=CATALOGUE[recipe.name].credit or None if recipe else None,
    )
    if recipe and recipe.name in SHAPES:
        _shape(recipe)
    elif recipe and len(names := build(Source(name=recipe.name)).classes) > 2:
        bound(
            st.pills,
            "Classes",
            list(recipe.classes or range(len(names))),
            lambda kept: _load(recipe.changed(classes=sorted(kept))) if kept else None,
            key=f"classes-{recipe.name}",
            options=range(len(names)),
            format_func=lambda index: as_text(names[index]),
            selection_mode="multi",
            label_visibility="collapsed",
            size="small",
        )


def _shape(recipe: Source) -> None:
    def remake(name: str, value: float) -> None:
        _load(recipe.changed(**{name: value}))

    fields: dict[str, tuple[str, dict[str, Any]]] = {
        "size": ("Points", {"min_value": 4, "max_value": MAX_ROWS, "step": 20}),
        "noise": ("Noise", {"min_value": 0.0, "max_value": 2.0, "step": 0.05}),
        "seed": ("Seed", {"min_value": 0, "max_value": 2**32 - 1}),
    }
    columns = st.columns([6, 5, 5], gap="xsmall")
    for column, (name, (label, limits)) in zip(columns, fields.items(), strict=True):
        value = getattr(recipe, name)
        bound(column.number_input, label, value, partial(remake, name), key=name, **limits)


def _axes(setup: Setup) -> None:
    names = setup.data.feature_names

    def choose(axis: int, name: str) -> None:
        axes = list(session.setup().display.axes)
        feature = names.index(name)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        session.change_display(axes=axes)

    for axis, label in enumerate(("Across", "Up")):
        name = names[setup.display.axes[axis]]
        bound(st.selectbox, label, name, partial(choose, axis), key=f"axis-{axis}", options=names)


def _model(setup: Setup) -> None:
    settings = setup.settings
    positive = {"min_value": SMALLEST, "max_value": LARGEST, "format": "%g"}
    left, right = st.columns([4, 3], gap="xsmall")
    margins = {False: "Soft", True: "Hard"}
    _setting(left.selectbox, "Margin", "hard", options=margins, format_func=margins.get)
    _setting(right.number_input, "C", "C", disabled=settings.hard, **positive)
    left, right = st.columns([4, 3], gap="xsmall")
    _setting(
        left.selectbox, "Kernel", "kernel", options=KERNEL_TITLES, format_func=KERNEL_TITLES.get
    )
    follows = isinstance(settings.gamma, str)
    bound(
        right.number_input,
        "γ",
        None if follows else settings.gamma,
        lambda gamma: session.change_settings(gamma=gamma or "scale"),
        key="setting-gamma",
        placeholder=settings.gamma if follows else "scale",
        disabled=settings.kernel == "linear",
        help="Leave it empty for SVC's “scale”: 1 / (features × variance).",
        **positive,
    )


def _kernel_shape(setup: Setup) -> None:
    kernel = setup.settings.kernel
    if kernel in ("poly", "sigmoid"):
        left, right = st.columns(2, gap="xsmall")
        limits = {"min_value": -1e6, "max_value": 1e6, "step": 0.5, "format": "%g"}
        _setting(left.number_input, "coef0", "coef0", **limits)
        if kernel == "poly":
            _setting(right.number_input, "Degree", "degree", min_value=1, max_value=MAX_DEGREE)


def _preparation(setup: Setup) -> None:
    titles = SCALING_TITLES
    _setting(st.selectbox, "Scaling", "scaling", options=titles, format_func=titles.get)
    if not setup.data.held_out.any():
        return
    if setup.settings.scaling != "none":
        rows = {"training": "Training rows", "all": "All rows"}
        _setting(st.selectbox, "Scaling fitted on", "scale_on", options=rows, format_func=rows.get)

    def use_all() -> None:
        now = session.setup()
        session.change(replace(now, data=replace(now.data, held_out=np.zeros(len(now.data), bool))))

    held = count(int(setup.data.held_out.sum()), "test row")
    st.button(f"Train on the {held} too", on_click=use_all, type="tertiary")


def _class_weights(setup: Setup) -> None:
    weight, classes = setup.settings.class_weight, setup.data.classes
    weights = setup.settings.class_weights(setup.data.labels)[: len(classes)].tolist()

    def choose(kind: str) -> None:
        session.change_settings(class_weight=[1.0] * len(classes) if kind == "custom" else kind)

    def weigh(index: int, value: float) -> None:
        now = session.setup()
        changed = now.settings.class_weights(now.data.labels)[: len(classes)].tolist()
        changed[index] = value
        session.change_settings(class_weight=changed)

    bound(
        st.selectbox,
        "Class weights",
        weight if isinstance(weight, str) else "custom",
        choose,
        key="class-weights",
        options=("equal", "balanced", "custom"),
        format_func=str.capitalize,
        help="Each class's C is multiplied by its weight. Balanced weighs rare classes up.",
    )
    if isinstance(weight, tuple):
        columns = st.columns(2, gap="xsmall")
        for index, name in enumerate(classes):
            bound(
                columns[index % 2].number_input,
                as_text(name),
                weights[index],
                partial(weigh, index),
                key=f"weight-{index}",
                min_value=SMALLEST,
                max_value=LARGEST,
                step=0.5,
                format="%g",
            )
