"""The `svmviz` command: `streamlit run` on the app, with any of Streamlit's flags."""

import sys
from pathlib import Path

from streamlit.web import cli

_PACKAGE = Path(__file__).parent


def main() -> None:
    installed = _PACKAGE / "site" / "app.py"
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    cli.main_run.main([str(app), *sys.argv[1:]], prog_name="svmviz")
