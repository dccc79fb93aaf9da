"""The real server under kills, a full disk and a database that is away. `make stress` is longer."""

import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from tests.faults.writers import Writers, check_whole, edits_of
from tests.keeper import Keeper, ask, tap_of
from tests.management.test_serve import assert_fails_with
from tests.postgres import Postgres
from tests.server import Server, run


def test_no_acknowledged_tap_is_lost_to_a_kill(tmp_path, pytestconfig):
    chance, kills = random.Random(0), pytestconfig.getoption("--kills")
    taps = 0
    with Server(tmp_path / "data") as server:
        for _ in range(kills):
            with Writers(server) as writers:
                writers.wait_for_more()
                time.sleep(chance.uniform(0, 0.05))
                server.kill()
            server.start()
            # Before anything is sent again, which would hide a loss.
            for game, rounds in writers.acknowledged.items():
                assert check_whole(writers.keeper, game, rounds) <= rounds + 1
            taps += writers.taps
    print(f"\n{kills} kills during writes; {taps} acknowledged taps, none lost")


def assert_not_saved_until(keeper, game, mend):
    tap = tap_of(*edits_of(2))
    status, page = keeper.send(game, tap)
    assert (status, "Not saved" in page, "<h1" in page) == (503, True, True)
    mend()
    assert keeper.send(game, tap)[0] == 200
    assert check_whole(keeper, game, 2) == 2
    assert "Traceback" not in keeper.server.output


def game_with_a_round(server):
    keeper = Keeper(server, server.link)
    game = keeper.start_game()
    assert keeper.send(game, tap_of(*edits_of(1)))[0] == 200
    return keeper, game


@pytest.mark.own_database
def test_a_disk_that_takes_no_more(tmp_path):
    with Server(tmp_path / "data", DATABASE_URL="") as server:
        keeper, game = game_with_a_round(server)
        server.allow_files_up_to((server.data / "scores.db-wal").stat().st_size)
        assert ask(server, "/healthz").status == 503
        assert_not_saved_until(keeper, game, lambda: server.allow_files_up_to(None))
        assert ask(server, "/healthz").status == 200


@pytest.mark.own_database
def test_a_database_that_is_away(tmp_path):
    with (
        Postgres() as postgres,
        Server(tmp_path / "data", DATABASE_URL=f"{postgres.url}/postgres") as server,
    ):
        keeper, game = game_with_a_round(server)
        assert ask(server, "/healthz").status == 200
        with keeper.follow(game, version=2) as events:
            postgres.stop()
            assert events.news() is None
        assert ask(server, "/healthz").status == 503
        assert ask(server, f"{game}poll/?version=2", keeper.headers).status == 503
        link = ask(server, server.link.removeprefix(server.origin))
        assert (link.status, link.headers["Referrer-Policy"]) == (503, "no-referrer")
        assert_not_saved_until(keeper, game, postgres.start)
        assert server.output.count(server.link.split("/")[-2]) == 1, "in the greeting alone"
        assert_fails_with(run(server.data, "backup", "x", **server.variables), "pg_dump")


@pytest.mark.own_database
def test_a_backup_under_load_is_restored_as_the_manual_says(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy.db"
    assert_fails_with(run(data, "backup", copy, DATABASE_URL=""), "no database")
    with Server(data, DATABASE_URL="") as server:
        with Writers(server) as writers:
            writers.wait_for_more(20)
            before = dict(writers.acknowledged)
            assert run(data, "backup", copy, DATABASE_URL="").returncode == 0
            writers.wait_for_more(60)
        assert writers.unanswered == 0
        assert_fails_with(run(data, "backup", data / "scores.db", DATABASE_URL=""), "itself")
        server.kill()
        for file in data.glob("scores.db*"):
            file.rename(tmp_path / file.name)
        shutil.copy(copy, data / "scores.db")
        server.start()
        for game, rounds in before.items():
            check_whole(writers.keeper, game, rounds)
        *_, begun_later = writers.acknowledged
        assert ask(server, begun_later, writers.keeper.headers).status == 404
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
