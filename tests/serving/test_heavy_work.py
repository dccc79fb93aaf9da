"""Heavy requests are answered in other processes, and a server that is full says so."""

import os
import pty
import re
import signal
import sqlite3
import subprocess
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.serving.application import MAX_WAITING
from scorekeeper.serving.aside import MAX_IN_A_QUEUE
from tests.keeper import Keeper, ask, tap_of
from tests.server import COMMAND, Server, environment


def set_aside(server):
    """The ids of the processes for heavy requests."""
    lines = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in server.process_ids()}
    return [pid for pid, line in lines.items() if "spawn_main" in line]


def export(keeper):
    return ask(keeper.server, f"{keeper.table}export/backup/", keeper.headers)


def test_exports_take_their_turns_and_hold_up_no_tap(tmp_path):
    with Server(tmp_path / "data") as server, ThreadPoolExecutor(20) as pool:
        keeper, neighbour = Keeper(server, server.link), Keeper(server)
        game = keeper.start_game()
        neighbour.table = neighbour.table_of(neighbour.start_game())
        assert b"Dee" in export(keeper).body
        # Stopped, it stands for an export that takes long.
        (child,) = set_aside(server)
        os.kill(child, signal.SIGSTOP)
        exports = [pool.submit(export, keeper) for _ in range(MAX_IN_A_QUEUE + 1)]
        (refused,), _ = wait(exports, return_when=FIRST_COMPLETED)
        assert (refused.result().status, b"too much to do" in refused.result().body) == (503, True)
        job = "?job=" + "a" * 24
        assert ask(server, f"{keeper.table}export/xlsx/{job}", keeper.headers).status == 503
        assert b"too much to do" in ask(server, f"/progress/{job}").body
        assert keeper.send(game, tap_of(["1.1.bid", None, 1]))[0] == 200
        other = pool.submit(export, neighbour)
        assert other.result().status == 200
        os.kill(child, signal.SIGCONT)
        assert sorted(own.result().status for own in exports) == [200] * MAX_IN_A_QUEUE + [503]

        os.kill(child, signal.SIGKILL)
        assert [export(keeper).status for _ in range(3)][-1] == 200
        assert "Traceback" not in server.output


@pytest.mark.own_database
def test_past_its_capacity_the_server_sheds_load_and_loses_nothing(tmp_path):
    with Server(tmp_path / "data", DATABASE_URL="") as server, ThreadPoolExecutor(200) as pool:
        keeper = Keeper(server, server.link)
        game, tap = keeper.start_game(), tap_of(["1.1.bid", None, 1])
        with closing(sqlite3.connect(server.data / "scores.db")) as other_writer:
            other_writer.execute("BEGIN IMMEDIATE")
            taps = [
                pool.submit(ask, server, game, keeper.script_headers, tap)
                for _ in range(MAX_WAITING + 1)
            ]
            (shed,), _ = wait(taps, return_when=FIRST_COMPLETED)
        assert (shed.result().status, shed.result().headers["Retry-After"]) == (503, "2")
        assert sorted(own.result().status for own in taps) == [200] * MAX_WAITING + [503]
        assert keeper.state(game)["version"] == 2


def test_a_long_command_shows_its_progress_in_a_terminal(tmp_path):
    screen, terminal = pty.openpty()
    command = [COMMAND, "demo", "--games", "900"]
    subprocess.run(command, env=environment(tmp_path), stderr=terminal, check=True)
    assert re.search(r"\rStoring game \d+ of 900 ", os.read(screen, 100_000).decode())
    for end in (screen, terminal):
        os.close(end)
