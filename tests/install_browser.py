"""Get a Chromium for the tests: the one already here, Debian's, or else Playwright's own."""

import os
import shutil
import subprocess
import sys

from tests.harness import chromium_path


def _from_apt():
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    install = "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium"
    return subprocess.run(install, shell=True).returncode == 0 and chromium_path()


if not (chromium_path() or _from_apt()):
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
