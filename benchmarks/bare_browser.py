"""Chromium with nothing listening in. Playwright copies every socket message, which is slow."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import ClientConnection, connect

from tests.harness import free_port, wait_for_port


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    def send(self, method: str, **params: Any) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self._socket.recv(timeout=120))["result"]

    def evaluate(self, script: str) -> Any:
        reply = self.send(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"]["description"])
        return reply["result"].get("value")

    def open(self, url: str) -> None:
        self.send("Page.navigate", url=url)
        time.sleep(0.5)


@contextmanager
def bare_tab(chromium: str, width: int, height: int) -> Iterator[Tab]:
    port = free_port()
    quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [f"--remote-debugging-port={port}", f"--user-data-dir={profile}", *quiet, *as_root]
        command = [
            chromium,
            "--headless",
            "--disable-sync",
            "--disable-quic",
            *flags,
            "about:blank",
        ]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        try:
            wait_for_port(port, process)
            time.sleep(1)
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/json") as listing:
                page = next(each for each in json.load(listing) if each["type"] == "page")
            with connect(page["webSocketDebuggerUrl"], proxy=None, max_size=None) as socket:
                tab = Tab(socket)
                screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
                tab.send("Emulation.setDeviceMetricsOverride", **screen)
                yield tab
        finally:
            process.terminate()
            process.wait()
