import pytest
from hypothesis import settings
from streamlit.testing.v1 import AppTest

from tests.harness import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def shared_file():
    """The path of a public sample file kept beside the checkout; skips where it is absent."""

    def find(name):
        path = ROOT.parent / "shared" / "files" / name
        if not path.exists():
            pytest.skip(f"the sample file {name} is not beside the checkout")
        return path

    return find


def _page(script):
    import runpy

    from svmviz.ui.sidebar import sidebar

    sidebar(script.stem)
    runpy.run_path(str(script))


@pytest.fixture
def open_page():
    """Runs one page without a browser, on the given Setup or else the first screen's."""

    def run(name, setup=None):
        from svmviz.ui.session import Session

        app = AppTest.from_function(
            _page, args=(ROOT / "pages" / f"{name}.py",), default_timeout=120
        )
        app.session_state["session"] = work = Session()
        if setup:
            work.history().change(setup)
        app.run()
        assert not app.exception
        return app

    return run


def pytest_make_parametrize_id(val, argname):
    """File contents make poor test names, and a timestamp in them would differ between workers."""
    return argname if isinstance(val, bytes) else None
