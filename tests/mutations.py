"""Valid JSON documents with one value replaced by anything."""

import copy

from hypothesis import strategies as st

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


@st.composite
def mutated(draw, document):
    changed = copy.deepcopy(document)
    places = list(_places(changed))
    holder, key = places[draw(st.integers(0, len(places) - 1))]
    holder[key] = draw(ANYTHING)
    return changed
