"""A full lecture hall: thirty clients on loopback, each with its own points, for a minute.

Each speaks both protocols as a browser does: it drags over the preview socket for a second, as
fast as replies come up to 60 a second, commits the drag and a new setting to its Streamlit
session, and looks at the result for a second. Meanwhile one more client repeats a huge job.
"""

import asyncio
import json
import math
import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.messages import header_of, request
from benchmarks.report import Row
from svmviz.data.builtin import Source
from svmviz.data.shapes import SHAPES
from svmviz.export.document import SavedScene, to_token
from svmviz.ui.board.wire import unpack
from svmviz.work.edits import Adjust, Move
from svmviz.work.fit import fit_dataset
from svmviz.work.setup import PLAYGROUND, Setup
from tests.harness import running_app


@dataclass(repr=False)
class Record:
    """Milliseconds for each reply, and a sample of replies to check once the clock has stopped."""

    previews: list[float] = field(default_factory=list)
    commits: list[float] = field(default_factory=list)
    answers: list[tuple[Setup, dict[str, Any]]] = field(default_factory=list)


class Tab:
    """A Streamlit session, driven without a browser."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._keeper, self._page, self._sent = socket, "", "", 0
        self.board: dict[str, Any] = {}

    async def open(self, setup: Setup) -> None:
        message = BackMsg()
        message.rerun_script.query_string = f"s={to_token([SavedScene('', setup)])}"
        await self._run(message)

    async def commit(self, *edits: Move | Adjust) -> None:
        common = {"board": PLAYGROUND, "points": len(self.board["labels"])}
        messages = [
            {"number": number, "action": edit.model_dump(), **common}
            for number, edit in enumerate(edits, self._sent + 1)
        ]
        self._sent += len(edits)
        outbox = {"session": self.board["session"], "dark": False, "restore": None}
        message = BackMsg()
        widget = message.rerun_script.widget_states.widgets.add()
        widget.id = f"$$STREAMLIT_INTERNAL_KEY_{self._keeper}__events"
        event = {"event": "outbox", "value": outbox | {"messages": messages}}
        widget.json_trigger_value = json.dumps([event])
        await self._run(message)

    async def _run(self, message: BackMsg) -> None:
        message.rerun_script.page_script_hash = self._page
        await self._socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self._socket.recv(False), 60))
            self._page = reply.navigation.page_script_hash or self._page
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            component = element.bidi_component
            if component.component_name == "svmviz_keeper":
                self._keeper = component.id
            elif component.component_name == "svmviz_board":
                self.board = unpack(component.bytes)
                if self.board["acknowledged"] == self._sent:
                    return


def _socket(url: str, path: str) -> connect:
    address = url.replace("http", "ws") + path
    return connect(address, proxy=None, max_size=None, max_queue=None, open_timeout=60)


async def _student(url: str, seed: int, seconds: float, record: Record) -> None:
    random = np.random.default_rng(seed)
    setup = Setup.opening(Source(name=list(SHAPES)[seed % len(SHAPES)], size=100 + seed, seed=seed))
    await asyncio.sleep(random.uniform(0, 2))
    async with _socket(url, "_stcore/stream") as session, _socket(url, "board/live") as live:
        tab = Tab(session)
        await tab.open(setup)
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            row, release = int(random.integers(100)), time.perf_counter() + 1
            while (began := time.perf_counter()) < release:
                move = Move(rows=[row], to=setup.data.X[row] + random.normal(0, 0.05, 2))
                setup = move.apply(setup)
                await live.send(request(header_of(setup), setup.data))
                reply = await live.recv(False)
                record.previews.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(began + 1 / 60 - time.perf_counter())
            record.answers.append((setup, unpack(reply)["frame"]))
            kernel = str(random.choice(["linear", "poly", "rbf"]))
            adjust = Adjust(settings={"C": 10 ** random.uniform(-1, 2), "kernel": kernel})
            setup, began = adjust.apply(setup), time.perf_counter()
            await tab.commit(move, adjust)
            record.commits.append(1000 * (time.perf_counter() - began))
            if not np.array_equal(tab.board["xy"], setup.data.X):
                raise RuntimeError(f"Client {seed} was sent points that are not its own.")
            record.answers.append((setup, tab.board["frame"]))
            await asyncio.sleep(random.uniform(0.5, 1.5))


async def _huge_jobs(url: str) -> None:
    async with _socket(url, "_stcore/stream") as session:
        tab = Tab(session)
        await tab.open(Setup.opening(Source(name="spirals", size=50_000), kernel="rbf"))
        for gamma in range(2, 1000):
            await tab.commit(Adjust(settings={"gamma": gamma}))


async def lecture(url: str, students: int, seconds: float, huge: bool = False) -> Record:
    record = Record()
    job = asyncio.create_task(_huge_jobs(url) if huge else asyncio.sleep(0))
    await asyncio.gather(*(_student(url, seed, seconds, record) for seed in range(students)))
    job.cancel()
    return record


def wrong_answers(record: Record) -> int:
    """Replies whose objective differs from a cold solve of that client's own problem."""

    def right(setup: Setup, frame: dict[str, Any]) -> bool:
        pairs = fit_dataset(setup.data, setup.settings).model.pairs
        (shown,) = (row[1] for row in frame["panel"][1]["rows"] if row[0].startswith("Objective"))
        best = sum(pair.solution.objective for pair in pairs)
        return math.isclose(float(shown.replace("−", "-")), best, rel_tol=1e-5)

    return sum(not right(*answer) for answer in record.answers)


def run() -> list[Row]:
    rows = []
    with running_app("--server.disconnectedSessionTTL=1") as (url, process):

        def memory() -> int:
            server = psutil.Process(process.pid)
            return int(sum(each.memory_info().rss for each in [server, *server.children()]) >> 20)

        asyncio.run(lecture(url, 1, 5))
        for title, huge in (("30 clients", False), ("30 clients and a huge job", True)):
            before = memory()
            record = asyncio.run(lecture(url, 30, 60, huge))
            at_end, wrong = memory(), wrong_answers(record)
            # Streamlit drops expired sessions when the next one comes and goes.
            time.sleep(3)
            asyncio.run(lecture(url, 1, 3))
            time.sleep(8)
            checked = f"{wrong} of {len(record.answers)} checked answers wrong"
            memory_note = f"memory {before} → {at_end} → {memory()} MB after they leave"
            for what, times, note in (
                ("preview", record.previews, checked),
                ("commit", record.commits, memory_note),
            ):
                median, slow = np.percentile(times, [50, 95])
                rows.append(Row(f"{title}: {what}", median, note=f"95%: {slow:.0f} ms; {note}"))
    return rows
