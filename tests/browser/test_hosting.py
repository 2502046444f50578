import asyncio
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.hall import lecture, wrong_answers
from svmviz.ui.board.wire import MAX_REQUEST_BYTES, unpack
from tests.harness import ROOT, free_port, require, running_app, wait_for_port


@pytest.mark.parametrize("path", ["board/live", "_stcore/stream"])
def test_a_foreign_origin_is_refused(url, path):
    with pytest.raises(InvalidStatus, match="403"):
        connect(url.replace("http", "ws") + path, origin="http://localhost:1", proxy=None)


def test_bad_messages_are_refused_and_the_socket_lives_on(url):
    with connect(url.replace("http", "ws") + "board/live", proxy=None) as socket:
        for message in ("text", b"\x02\0\0\0{}", bytes(MAX_REQUEST_BYTES + 1)):
            socket.send(message)
            refusal = unpack(socket.recv(timeout=60))["refused"]
        assert refusal == "The message is too large."


def drags_live(board):
    before = board.panel("Objective")[0]
    board.drag(board.free_support_vector(), (0, 1), release=False)
    board.until(lambda: board.panel("Objective")[0] != before)
    board.page.mouse.up()
    return board.settle().errors == []


def test_two_replicas_behind_nginx_under_a_sub_path(fresh_browser, tmp_path):
    require(shutil.which("nginx"), "nginx")
    front, first, second = free_port(), free_port(), free_port()
    documented = (ROOT / "docs" / "nginx.conf").read_text()
    for usual, here in ((":8501", first), (":8502", second)):
        documented = documented.replace(usual, f":{here}")
    documented = documented.replace("listen 80;", f"listen 127.0.0.1:{front};")
    folders = "".join(
        f"{kind}_temp_path {tmp_path}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    config = tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
        f"http {{ access_log {tmp_path}/log; {folders} {documented} }}"
    )
    base = "--server.baseUrlPath=svm"
    with running_app(base, port=first) as (_, one), running_app(base, port=second) as (_, two):
        proxy = subprocess.Popen(["nginx", "-e", "stderr", "-c", config])
        try:
            wait_for_port(front, proxy)
            board = fresh_browser().open(f"http://127.0.0.1:{front}/svm")
            assert drags_live(board)
            drawn, session = board.points(), board.read("draft.state.session")
            serving = next(each for each in (one, two) if _has_clients(each))
            serving.kill()
            board.until(lambda: board.read("draft.state.session") != session)
            assert board.settle().points() == drawn
        finally:
            proxy.kill()


def _has_clients(process):
    return any(c.status == "ESTABLISHED" for c in psutil.Process(process.pid).net_connections())


def test_the_wheel_runs_outside_the_checkout_on_loopback_only(fresh_browser, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path, ROOT], check=True)
    command = tmp_path / "bin" / "svmviz"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    with running_app(command=[command], cwd=tmp_path / "bin", env=environment) as (url, server):
        board = fresh_browser().open(url)
        assert drags_live(board)
        board.choose("Data", "Spam")
        board.until(lambda: board.read("draft.cloud.size") == 4601)
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_each_of_several_clients_gets_its_own_right_answers(url):
    with ThreadPoolExecutor(1) as outside_playwrights_loop:
        record = outside_playwrights_loop.submit(asyncio.run, lecture(url, 8, 3)).result()
    assert len(record.answers) >= 16 and wrong_answers(record) == 0
