"""Starting the real app and a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def require(present, program):
    """Skip where an outside program is missing. CI installs them all, so there it fails."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"Nothing came up on port {port}.")


@contextmanager
def running_app(*flags, port=None, command=None, cwd=ROOT, env=None):
    """Yields the app's address and its process."""
    port = port or free_port()
    command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
    options = [f"--server.port={port}", "--server.headless=true", *flags]
    process = subprocess.Popen([*command, *options], cwd=cwd, env=env, stdout=subprocess.DEVNULL)
    try:
        wait_for_port(port, process)
        yield f"http://127.0.0.1:{port}/", process
    finally:
        process.kill()
        process.wait()


def chromium_path():
    """The Chromium named by $CHROMIUM or on PATH. None means Playwright's own."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium")


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic"])
