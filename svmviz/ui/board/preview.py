"""One preview while the pointer is down: a request's bytes in, a frame's bytes out."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from svmviz.record import cause
from svmviz.svm.budget import Budget
from svmviz.ui.board.wire import pack, read_request
from svmviz.views.boards import BOARDS
from svmviz.views.frame import Frame, Stage
from svmviz.work.fit import Fitter

PREVIEW_SECONDS = 2.0
# Previews go one at a time, since threads of small NumPy calls only fight over the GIL. One that
# takes longer than this is slow anyway, and goes on beside the next.
TURN_SECONDS = 0.05
MAX_AT_ONCE = 32
NO_FRAME = pack({})


class TooSlowError(Exception):
    """The solve is left to the commit, which has more time and shows its progress."""


def _give_up(spent: float) -> None:
    if spent > PREVIEW_SECONDS:
        raise TooSlowError


def _lightened(frame: Frame) -> Frame:
    """Without the detail that only hovering needs. The commit that follows brings it."""
    frame.facts, shading = None, frame.scene.shading
    if shading and shading.pair and all(count % 2 for count in shading.values.shape):
        frame.scene.shading = replace(shading, values=shading.values[::2, ::2])
    return frame


def warm_starts() -> defaultdict[str, Fitter]:
    """All that is kept from one of a user's previews to the next."""
    return defaultdict(partial(Fitter, live=True))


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
        return NO_FRAME
