"""Worker processes that take over the previews while many people are using their boards.

One interpreter uses one core, and a class that drags all at once would leave none of it for the
pages. A lone user starts no worker, and the workers end when the class has left.
"""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import svmviz
from svmviz.ui.board import worker
from svmviz.ui.board.wire import MAX_REQUEST_BYTES

SEATS_PER_WORKER = 5
MAX_WORKERS = min(max((os.cpu_count() or 1) - 1, 1), 4)


class _Worker:
    def __init__(self) -> None:
        self.requests: asyncio.StreamWriter | None = None
        self._replies: dict[int, asyncio.Future[bytes | None]] = {}
        self.running = asyncio.create_task(self._run())

    def send(self, seat: int, message: bytes) -> None:
        if self.requests:
            self.requests.write(worker.HEADER.pack(seat, len(message)) + message)

    async def preview(self, seat: int, message: bytes) -> bytes | None:
        reply = self._replies[seat] = asyncio.get_running_loop().create_future()
        self.send(seat, message)
        return await reply

    async def _run(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", worker.__name__),
            stdin=PIPE,
            stdout=PIPE,
            cwd=Path(svmviz.__file__).parents[1],
        )
        assert process.stdout
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    header = await process.stdout.readexactly(worker.HEADER.size)
                    seat, length = worker.HEADER.unpack(header)
                    self._deliver(seat, await process.stdout.readexactly(length))
                    self.requests = process.stdin
        finally:
            self.requests = None
            for seat in list(self._replies):
                self._deliver(seat, None)
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def _deliver(self, seat: int, reply: bytes | None) -> None:
        waiting = self._replies.pop(seat, None)
        if waiting and not waiting.done():
            waiting.set_result(reply)


class Pool:
    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._numbers, self._taken = count(1), 0

    @contextmanager
    def seat(self) -> Iterator[int]:
        """A number for one socket, which keeps its previews with their warm starts."""
        number = next(self._numbers)
        self._taken += 1
        self._workers = [each for each in self._workers if not each.running.done()]
        if len(self._workers) < min(self._taken // SEATS_PER_WORKER, MAX_WORKERS):
            self._workers.append(_Worker())
        try:
            yield number
        finally:
            self._taken -= 1
            for each in self._workers:
                each.send(number, b"")
            # Not at once, or one user who comes and goes would start a worker each time.
            if 2 * self._taken < len(self._workers) * SEATS_PER_WORKER:
                self._workers.pop().running.cancel()

    async def preview(self, seat: int, message: bytes) -> bytes | None:
        """A worker's reply, or None if the caller must make the preview itself."""
        ready = [each for each in self._workers if each.requests]
        if not ready or not 0 < len(message) <= MAX_REQUEST_BYTES:
            return None
        return await ready[seat % len(ready)].preview(seat, message)
