"""The socket that previews while the pointer is down."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.ui.board.pool import Pool
from svmviz.ui.board.preview import MAX_AT_ONCE, TURN_SECONDS, preview, warm_starts
from svmviz.ui.memory import busy

_turn = asyncio.Lock()
_pool = Pool()
_threads = ThreadPoolExecutor(MAX_AT_ONCE)


async def serve(socket: WebSocket) -> None:
    await socket.accept()
    fitters = warm_starts()
    with suppress(WebSocketDisconnect), _pool.seat() as seat:
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("bytes") or b""
            with busy():
                reply = await _pool.preview(seat, message)
                reply = reply or await _in_turn(partial(preview, message, fitters))
            await socket.send_bytes(reply)


async def _in_turn(work: Callable[[], bytes]) -> bytes:
    async with _turn:
        running = asyncio.get_running_loop().run_in_executor(_threads, work)
        await asyncio.wait([running], timeout=TURN_SECONDS)
    return await running
