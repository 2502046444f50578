from threading import Event, Thread

from svmviz.ui import turns as module
from svmviz.ui.turns import Turns


def user(turns, name, log, done=None):
    """Starts a run, and returns once it is in the queue or has been through it."""

    def run():
        turns.take()
        log.append(name)
        if done:
            done.wait()
        turns.leave()

    waiting = len(turns._queue)
    thread = Thread(target=run, daemon=True)
    thread.start()
    while len(turns._queue) == waiting and name not in log:
        thread.join(0.001)
    return thread


def test_runs_go_one_at_a_time_in_the_order_that_they_came(monkeypatch):
    monkeypatch.setattr(module, "TURN_SECONDS", 600)
    turns, log = Turns(), []
    turns.take()
    threads = [user(turns, name, log) for name in "abcde"]
    assert log == []
    turns.leave()
    for thread in threads:
        thread.join(30)
    assert log == list("abcde")


def test_a_run_that_never_ends_holds_nobody_up():
    turns, log, done = Turns(), [], Event()
    user(turns, "stuck", log, done)
    user(turns, "next", log).join(30)
    done.set()
    assert sorted(log) == ["next", "stuck"]


def test_long_work_lets_those_waiting_go_first(monkeypatch):
    for name, seconds in (("TURN", 600), ("MAX_PAUSE", 600), ("SLICE", 0)):
        monkeypatch.setattr(module, f"{name}_SECONDS", seconds)
    turns, log = Turns(), []
    turns.take()
    for name in "ab":
        user(turns, name, log)
    turns.give_way()
    assert log == ["a", "b"]
