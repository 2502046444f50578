"""What the app adds to Streamlit's server: the board's files, its socket and an Origin check."""

import gc
import os
import sys
import threading
import time
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from anyio import to_thread
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from svmviz.ui.memory import tidy_when_quiet, tune_heap

STATIC = Path(__file__).parent / "board" / "static"
_loading = threading.Lock()


def routes() -> list[BaseRoute]:
    base = "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "board"])
    return [WebSocketRoute(f"{base}/live", _live), Mount(base, _FreshFiles(directory=STATIC))]


def middleware() -> list[Middleware]:
    return [Middleware(SameOriginSockets)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # A quick solve should not wait 5 ms at a time for another user's long one.
    sys.setswitchinterval(0.001)
    # Users' solves run side by side, and BLAS's own threads would only fight over the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The page says so when SVC reaches its cap.
    warnings.filterwarnings("ignore", "Solver terminated early")
    tune_heap()
    threading.Thread(target=_housekeeping, daemon=True).start()
    yield


def _housekeeping() -> None:
    load_solver()
    from svmviz.svm.formulations import compile_usual_shapes

    # The first picture comes first.
    time.sleep(3)
    compile_usual_shapes()
    tidy_when_quiet()


def load_solver() -> None:
    """Import the heavy libraries, in one thread only: parallel imports can deadlock."""
    with _loading:
        _import_once()


@cache
def _import_once() -> None:
    # Collecting while importing finds nothing, and costs a tenth of the start.
    gc.disable()
    import svmviz.ui.board.live
    import svmviz.ui.details
    import svmviz.ui.shell  # noqa: F401
    from svmviz.ui.ahead import import_other_pages

    # Otherwise each full collection walks every library object, and drops several frames.
    gc.freeze()
    gc.enable()
    threading.Thread(target=import_other_pages, daemon=True).start()


async def _live(socket: WebSocket) -> None:
    await to_thread.run_sync(load_solver)
    from svmviz.ui.board.live import serve

    await serve(socket)


class _FreshFiles(StaticFiles):
    """Browsers revalidate these, so that an upgrade never mixes old and new modules."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


class SameOriginSockets:
    """Refuses any socket, Streamlit's too, that a page from another site opens."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _is_own_origin(Headers(scope=scope)):
            await WebSocket(scope, receive, send).close(1008, "foreign origin")
        else:
            await self.app(scope, receive, send)


def _is_own_origin(headers: Headers) -> bool:
    origin = headers.get("origin")
    if origin is None or origin in st.get_option("server.corsAllowedOrigins"):
        return True
    return origin.partition("://")[2] == headers.get("host")
