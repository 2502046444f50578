"""The socket that previews while the pointer is down. It holds nothing but warm starts."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.plots.solved import GRID
from svmviz.record import cause
from svmviz.svm.budget import Budget
from svmviz.ui.board.wire import pack, read_request
from svmviz.ui.turns import in_turn
from svmviz.views.boards import BOARDS
from svmviz.views.frame import Frame, Stage
from svmviz.work.fit import Fitter

PREVIEW_SECONDS = 2.0


class TooSlowError(Exception):
    """The solve is left to the commit, which has more time and shows its progress."""


def _give_up(spent: float) -> None:
    if spent > PREVIEW_SECONDS:
        raise TooSlowError


def _lightened(frame: Frame) -> Frame:
    """Without the detail that only hovering needs. The commit that follows brings it."""
    frame.facts, shading = None, frame.scene.shading
    if shading and shading.pair and shading.values.shape[::-1] == GRID:
        frame.scene.shading = replace(shading, values=shading.values[::2, ::2])
    return frame


def preview(message: bytes, fitters: defaultdict[str, Fitter]) -> bytes:
    """The reply to one request: a frame, nothing if it takes too long, or why it is refused."""
    try:
        request, data = read_request(message)
        if request.board not in BOARDS:
            raise ValueError("There is no such board.")
    except ValueError as error:
        return pack({"refused": cause(error)})
    window = request.display.view.window(request.aspect)
    budget = Budget(heartbeat=_give_up)
    stage = Stage(data, request.settings, request.display, window, budget, fitters)
    try:
        return pack({"frame": _lightened(BOARDS[request.board].draw(stage))})
    except TooSlowError:
        return pack({})


async def serve(socket: WebSocket) -> None:
    await socket.accept()
    fitters: defaultdict[str, Fitter] = defaultdict(partial(Fitter, live=True))
    with suppress(WebSocketDisconnect):
        while (event := await socket.receive())["type"] == "websocket.receive":
            reply = await in_turn(partial(preview, event.get("bytes") or b"", fitters))
            await socket.send_bytes(reply)
