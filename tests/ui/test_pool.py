import asyncio
from contextlib import ExitStack

import psutil
from pytest import approx

from benchmarks.messages import header_of, request
from svmviz.data.builtin import Source
from svmviz.ui.board.pool import SEATS_PER_WORKER, Pool
from svmviz.ui.board.preview import preview, warm_starts
from svmviz.ui.board.wire import unpack
from svmviz.work.setup import Setup


def message(seed):
    setup = Setup.opening(Source(name="moons", size=60, seed=seed), kernel="rbf")
    return request(header_of(setup), setup.data)


def shading(reply):
    return unpack(reply)["frame"]["scene"]["shading"]["values"]


def workers():
    children = psutil.Process().children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "svmviz.ui.board.worker" in child.cmdline()]


async def until(condition):
    async with asyncio.timeout(120):
        while not await condition():
            await asyncio.sleep(0.05)


async def no_workers():
    return not workers()


def test_a_lone_user_starts_no_worker():
    async def alone():
        pool = Pool()
        with pool.seat() as seat:
            await asyncio.sleep(0.1)
            return await pool.preview(seat, message(0)), workers()

    assert asyncio.run(alone()) == (None, [])


def test_a_crowd_gets_its_own_answers_from_a_worker_that_may_die_and_ends_with_them():
    async def crowd():
        pool = Pool()
        with ExitStack() as hall:
            seats = [hall.enter_context(pool.seat()) for _ in range(SEATS_PER_WORKER)]
            await until(lambda: pool.preview(seats[0], message(0)))
            replies = await asyncio.gather(*(pool.preview(seat, message(seat)) for seat in seats))
            for seat, reply in zip(seats, replies, strict=True):
                expected = shading(preview(message(seat), warm_starts()))
                assert shading(reply) == approx(expected, abs=1e-5)
            assert "refused" in unpack(await pool.preview(seats[0], b"nonsense"))

            workers()[0].kill()
            assert await pool.preview(seats[0], message(0)) is None
            await until(no_workers)
            await asyncio.sleep(0.1)
            latecomer = hall.enter_context(pool.seat())
            await until(lambda: pool.preview(latecomer, message(0)))
        await until(no_workers)

    asyncio.run(crowd())
