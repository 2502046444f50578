"""A process that only previews, for as long as its input is open.

Each message, either way, is a HEADER and that many bytes. An empty request says that the seat's
user has left, and the first reply, which is empty, says that the worker is ready.
"""

import gc
import os
import signal
import struct
import sys
import traceback
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Lock

from svmviz.ui.board.preview import MAX_AT_ONCE, NO_FRAME, TURN_SECONDS, preview, warm_starts
from svmviz.work.fit import Fitter

# The user's seat, and the length of what follows.
HEADER = struct.Struct("<QI")
_writing = Lock()


def _send(seat: int, reply: bytes) -> None:
    with _writing:
        sys.stdout.buffer.write(HEADER.pack(seat, len(reply)) + reply)
        sys.stdout.buffer.flush()


def _answer(seat: int, message: bytes, fitters: defaultdict[str, Fitter]) -> None:
    try:
        _send(seat, preview(message, fitters))
    except Exception:
        # The board asks for nothing more until it has had a reply.
        traceback.print_exc()
        _send(seat, NO_FRAME)


def main() -> None:
    gc.freeze()
    # Ctrl+C is for the server, whose end closes this input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A preview can be skipped, and a page run cannot.
    if sys.platform != "win32":
        os.nice(4)
    sys.setswitchinterval(0.001)
    seats: defaultdict[int, defaultdict[str, Fitter]] = defaultdict(warm_starts)
    _send(0, b"")
    with ThreadPoolExecutor(MAX_AT_ONCE) as threads:
        while header := sys.stdin.buffer.read(HEADER.size):
            seat, length = HEADER.unpack(header)
            if message := sys.stdin.buffer.read(length):
                wait([threads.submit(_answer, seat, message, seats[seat])], TURN_SECONDS)
            else:
                seats.pop(seat, None)


if __name__ == "__main__":
    main()
