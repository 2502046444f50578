import base64
import json
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmviz.data.builtin import Source
from svmviz.export.document import SavedScene, from_json, from_token, link_token, to_json, to_token
from svmviz.work.edits import Add
from svmviz.work.setup import Setup
from tests.mutations import mutated

HERE = Path(__file__).parent
VERSION_1 = (HERE / "version1.svmviz.json").read_bytes()
EMPTY = Setup.opening(Source(name="empty"))


def test_version_1_opens_whole():
    moons, drawn = from_json(VERSION_1)
    (linked,) = from_token((HERE / "version1.link.txt").read_text().strip())
    for setup in (moons.setup, linked.setup):
        assert (len(setup.data), setup.data.held_out.sum()) == (50, 2)
        assert (setup.settings.gamma, setup.settings.class_weight) == (2.5, (1, 3))
    assert (drawn.name, drawn.setup.data.classes) == ("三点", ("negative", "positive", "A"))
    assert drawn.setup.data.X.tolist() == [[3, 3], [4, 3], [1, 1], [0.1, 1e-7]]
    assert json.loads(to_json([moons, drawn])) == json.loads(VERSION_1)


@given(
    st.lists(st.tuples(st.floats(-1e99, 1e99), st.floats(-1, 1)), min_size=1), st.text(max_size=50)
)
def test_any_points_come_back_to_the_bit(points, name):
    setup = Add(points=points, label=1).apply(EMPTY).framed()
    (scene,) = from_token(to_token([SavedScene(name, setup)]))
    assert scene.setup.data.same_as(setup.data)
    assert (scene.name, scene.setup.display) == (name, setup.display)


def test_a_built_in_set_travels_by_name_and_a_large_edited_one_not_at_all():
    setup = Setup.opening(Source(name="spirals", size=20_000))
    assert len(link_token(SavedScene("", setup))) < 600
    assert link_token(SavedScene("", Add(points=[(0, 0)], label=0).apply(setup))) is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":1', b'"version":2,"more":1', "newer svmviz"),
        (b'"C":10.0', b'"C":NaN', "settings.C"),
        (b'"moons"', b'"mars"', "no built-in set called 'mars'"),
        (b'"labels":[1,', b'"labels":[', "a value for each label"),
        (b'"axes":[0,1]', b'"axes":[0,5]', "only 2 features"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(ValueError, match=message):
        from_json(VERSION_1.replace(old, new))


def test_a_link_cannot_unpack_without_limit():
    with pytest.raises(ValueError, match="more than 32 MB"):
        from_token(base64.urlsafe_b64encode(zlib.compress(bytes(2**26))).decode())


@given(st.text() | st.integers(0, 300).map(lambda end: to_token([SavedScene("", EMPTY)])[:end]))
def test_a_damaged_link_is_refused(token):
    with pytest.raises(ValueError, match="This link is damaged"):
        from_token(token)


@given(mutated(json.loads(VERSION_1)))
def test_a_changed_file_opens_or_is_refused_in_a_line(document):
    try:
        scenes = from_json(json.dumps(document).encode())
    except ValueError as error:
        assert str(error).startswith("This workspace file is") and len(str(error)) < 400
    else:
        assert to_json(from_json(to_json(scenes))) == to_json(scenes)
