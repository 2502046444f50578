"""The parts of the Feature pairs page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from svmviz.analysis.pairs import DRAWN, Ranked, Ranking, separation
from svmviz.analysis.validation import MAX_VALIDATED_ROWS, Failure, Score, Validator, warm_fit
from svmviz.data.builtin import CATALOGUE, Source, build
from svmviz.data.dataset import Dataset
from svmviz.data.split import sample
from svmviz.plots.scene import Scene
from svmviz.plots.thumbnail import small_scene
from svmviz.svm.errors import SolveError
from svmviz.ui import session
from svmviz.ui.studies import TASK_SECONDS, in_instalments, or_stop, show_notes
from svmviz.ui.thumbnail import show_key, show_thumbnail
from svmviz.ui.widgets import as_text, remembered, solving
from svmviz.wording import count, percent
from svmviz.work.fit import Fit
from svmviz.work.setup import PLAYGROUND, Setup

OFFERED = ("iris", "wine", "breast-cancer")
ACROSS = 3
EXPLANATION = (
    "Accuracy is cross-validated on the training rows with the sidebar's model, ± its standard "
    "deviation across the folds. “Linear hard margin” lists the classes that a straight boundary "
    "separates with no mistake, whichever kernel is chosen."
)


@dataclass(frozen=True)
class Card:
    """`support` is None where the pair has no solution."""

    scene: Scene
    data: Dataset
    support: int | None
    separation: str


def offer_data(setup: Setup) -> None:
    st.subheader("Which two features tell the classes apart?")
    st.markdown(
        "This page ranks every pair of features by cross-validated accuracy and draws the best. "
        f"The current data ({as_text(setup.title)}) has only one pair, "
        "so open a wider set or load a file of your own."
    )
    for column, name in zip(st.columns(len(OFFERED)), OFFERED, strict=True):
        source, entry = Source(name=name), CATALOGUE[name]
        data = build(source)
        with column.container(border=True, height="stretch"):
            st.button(entry.title, type="primary", width="stretch", on_click=_load, args=(source,))
            st.markdown(
                f"{len(data)} rows, {len(data.feature_names)} features, {len(data.classes)} classes"
            )
            points = data.with_features(entry.axes)
            show_thumbnail(small_scene(points), points, key=f"offer-{name}", height=230)
            st.caption(entry.credit)


def _load(source: Source) -> None:
    session.change(session.setup().with_source(source))


def _open(features: tuple[int, int]) -> None:
    session.change_display(axes=features)
    session.current().show(PLAYGROUND)


def show_ranking(setup: Setup) -> None:
    data, settings = setup.data, setup.settings
    validator = or_stop(lambda: remembered("pairs-folds", (data,), partial(Validator, data)))
    inputs = (validator, settings)
    ranking = or_stop(
        lambda: remembered("pairs-ranking", inputs, partial(Ranking, data, validator, settings))
    )
    headline, corner = st.columns([5, 2], vertical_alignment="center")
    with in_instalments(ranking, corner.empty(), "Ranking pairs"):
        ranked = ranking.ranked()
        with headline.container(gap="xxsmall"):
            st.markdown(_yardstick(ranking), help=EXPLANATION)
            ties = ["grey: a tied vote"] if len(data.classes) > 2 else []
            show_key(data, "ringed: support vectors", *ties)
        with st.container():
            show_notes(ranking.notes)
            _failures(ranking, ranked)
        cards: dict[tuple[int, int], Card] = remembered("pairs-cards", (ranking,), dict)
        slot = corner.empty()
        for pair in ranked[:DRAWN]:
            if pair.features not in cards:
                cards[pair.features] = _card(ranking, pair.features, slot)
        cells = [cell for _ in range(DRAWN // ACROSS) for cell in st.columns(ACROSS, gap="xsmall")]
        for index, pair in enumerate(ranked[:DRAWN]):
            with cells[index].container(border=True, gap="xxsmall", height="stretch"):
                _show_card(pair, cards[pair.features], f"card-{index}")
        if len(ranked) > DRAWN:
            _table(ranking, ranked)


def _accuracy(outcome: Score | Failure) -> str:
    if isinstance(outcome, Failure):
        return "**no score**"
    return f"**{percent(outcome.mean)}** :gray[± {100 * outcome.deviation:.1f}]"


def _yardstick(ranking: Ranking) -> str:
    features, folds = len(ranking.data.feature_names), ranking.validator.folds
    score = _accuracy(ranking.yardstick) if ranking.yardstick else "…"
    text = f"{folds}-fold accuracy with all {features} features: {score}"
    if ranking.separation:
        text += f"&emsp;:gray[Linear hard margin: {as_text(ranking.separation)}]"
    return text


def _failures(ranking: Ranking, ranked: Sequence[Ranked]) -> None:
    failed = [pair.outcome for pair in ranked if isinstance(pair.outcome, Failure)]
    if failed:
        text = f"No score for {count(len(failed), 'pair')}. {failed[0].reason}"
    elif isinstance(ranking.yardstick, Failure):
        text = f"No score with all the features. {ranking.yardstick.reason}"
    else:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.warning(as_text(text), icon=":material/info:")
        if ranking.settings.hard:
            st.button("Use the soft margin", on_click=lambda: session.change_settings(hard=False))


def _show_card(pair: Ranked, card: Card, key: str) -> None:
    """`key` is the card's position, so that a new ranking repaints the cards where they are."""
    heading = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    place = f":gray-badge[{pair.place}] " if isinstance(pair.outcome, Score) else ""
    support = "no solution" if card.support is None else count(card.support, "support vector")
    heading.markdown(f"{place}{_accuracy(pair.outcome)}&ensp;:gray[{support}]", width="stretch")
    name = "open-pair-{}-{}".format(*pair.features)
    heading.button("Open", key=name, on_click=_open, args=(pair.features,), size="small")
    show_thumbnail(card.scene, card.data, key=key, height=210)
    st.caption(f"Linear hard margin: {as_text(card.separation)}")


def _card(ranking: Ranking, features: tuple[int, int], slot: object) -> Card:
    whole = ranking.data.with_features(features)
    tests = sample(whole, np.flatnonzero(whole.held_out), MAX_VALIDATED_ROWS // 2)
    data = whole.take(np.union1d(ranking.validator.rows, tests))
    result: Fit | SolveError
    with solving(TASK_SECONDS, slot) as budget:
        parted = separation(whole, budget)
        try:
            result = warm_fit(data, ranking.settings, None, budget)
        except SolveError as error:
            result = error
    scene = small_scene(data, result, ranking.settings.kernel == "linear")
    return Card(scene, data, len(result.model.support) if isinstance(result, Fit) else None, parted)


def _table(ranking: Ranking, ranked: Sequence[Ranked]) -> None:
    section = st.expander("The whole ranking", key="pairs-all", on_change="rerun")
    if not section.open:
        return
    names = ranking.data.feature_names
    scores = [pair.outcome if isinstance(pair.outcome, Score) else None for pair in ranked]
    table = {
        "Place": [pair.place for pair in ranked],
        "Across": [names[pair.features[0]] for pair in ranked],
        "Up": [names[pair.features[1]] for pair in ranked],
        "Accuracy": [score and score.mean for score in scores],
        "±": [score and score.deviation for score in scores],
    }

    def open_selected() -> None:
        for row in st.session_state["pairs-table"].selection.rows:
            _open(ranked[row].features)

    share = st.column_config.NumberColumn(format="percent")
    section.caption("Tick a row to open it in the playground.")
    section.dataframe(
        table,
        key="pairs-table",
        on_select=open_selected,
        selection_mode="single-row",
        column_config={"Accuracy": share, "±": share},
        placeholder="no score",
    )
