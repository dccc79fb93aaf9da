"""Starting, polls, an idle tap, and a hundred tables at once; on SQLite and on PostgreSQL."""

import asyncio
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks import connection
from tests.keeper import Keeper, ask, tap_of
from tests.postgres import Postgres
from tests.scripts import wizard_edits, wizard_rounds
from tests.server import Server
from tests.taps import read_reply

STARTS = 5
POLLING_CONNECTIONS, POLLING_SECONDS, POLLING_TURNS = 16, 2, 3
TABLES, PHONES, LOAD_SECONDS, SECONDS_BETWEEN_TAPS = 100, 5, 60, 5
ROUNDS = wizard_rounds(4, 15)


class BareServer(Server):
    def command_line(self):
        return [sys.executable, "-P", Path(__file__).with_name("bare.py"), str(self.port)]


def seconds_to_first_page(server):
    server.kill()
    started = time.perf_counter()
    server.start()
    assert b"Start game" in ask(server, "/").body
    return time.perf_counter() - started


async def polls_a_second(server, keeper, path):
    async def poll():
        count = 0
        async with connection.Connection(server.port, keeper.script_headers) as phone:
            while time.perf_counter() < end:
                assert (await phone.ask(f"{path}/?version=1"))[0] == 204
                count += 1
        return count

    end = time.perf_counter() + POLLING_SECONDS
    return (
        sum(await asyncio.gather(*(poll() for _ in range(POLLING_CONNECTIONS)))) / POLLING_SECONDS
    )


def compare_polls(server, keeper):
    game = keeper.start_game()
    bare = BareServer(server.data, **server.variables)
    bare.log = server.data.with_name("bare.log")
    rivals = [(server, "poll"), (bare, "bare")]
    with bare:
        # In turn, so that a slow spell of the machine hits both.
        turns = [
            [asyncio.run(polls_a_second(own, keeper, game + end)) for own, end in rivals]
            for _ in range(POLLING_TURNS)
        ]
    return [statistics.median(rates) for rates in zip(*turns, strict=True)]


class Evening:
    """Each table is somewhere in its game. Its phones poll; the first also taps, one watches."""

    def __init__(self, server):
        self.server, self.chance = server, random.Random(0)
        self.tap_times, self.statuses, self.megabytes = [], Counter(), 0
        self.tables = [self._table() for _ in range(TABLES)]

    def _table(self):
        keeper = Keeper(self.server)
        game, edits = keeper.start_game(), wizard_edits(ROUNDS)
        done = self.chance.randrange(1, len(edits) - LOAD_SECONDS // SECONDS_BETWEEN_TAPS)
        for first in range(0, done, 8):
            reply = keeper.send(game, tap_of(*edits[first : min(done, first + 8)]))[1]
        invite = keeper.open(re.search(r"/tables/\w+/invite/", keeper.open(game)[1])[0])[1]
        watcher = Keeper(self.server, re.findall(r"/join/\w+/", invite)[-1])
        return [*[keeper] * (PHONES - 1), watcher], game, reply["state"]["version"], edits[done:]

    async def play(self):
        self.end = time.perf_counter() + LOAD_SECONDS
        phones = [
            self._phone(member, game, version, None if n else iter(edits))
            for members, game, version, edits in self.tables
            for n, member in enumerate(members)
        ]
        await asyncio.gather(self._watch_memory(), *phones)

    async def _phone(self, keeper, game, version, edits):
        due, second = (
            time.perf_counter() + self.chance.random(),
            self.chance.randrange(SECONDS_BETWEEN_TAPS),
        )
        async with connection.Connection(self.server.port, keeper.script_headers) as phone:
            while due < self.end:
                await asyncio.sleep(due - time.perf_counter())
                if edits and second % SECONDS_BETWEEN_TAPS == 0:
                    version = await self._ask(phone, version, game, tap_of(next(edits)))
                    # From when it was due, so that falling behind is not hidden.
                    self.tap_times.append(1000 * (time.perf_counter() - due))
                version = await self._ask(phone, version, f"{game}poll/?version={version}")
                due, second = due + 1, second + 1

    async def _ask(self, phone, version, *request):
        status, body = await phone.ask(*request)
        self.statuses[status] += 1
        return read_reply(body)["state"]["version"] if status == 200 else version

    async def _watch_memory(self):
        while time.perf_counter() < self.end:
            files = (Path(f"/proc/{pid}/smaps_rollup") for pid in self.server.process_ids())
            kilobytes = sum(int(re.search(r"Pss:\s+(\d+)", f.read_text())[1]) for f in files)
            self.megabytes = max(self.megabytes, kilobytes / 1024)
            await asyncio.sleep(5)


def measure(name, **variables):
    print(name)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", **variables) as server,
    ):
        starts = [seconds_to_first_page(server) for _ in range(STARTS)]
        print(f"  a later start to the first page: {statistics.median(starts):.2f} s, median")
        keeper = Keeper(server, server.link)
        taps = [time_ for _ in range(5) for time_ in keeper.play_wizard()[1]]
        print(f"  a tap on an idle server: {statistics.median(taps):.1f} ms, median of {len(taps)}")
        ours, bare = compare_polls(server, keeper)
        print(f"  unchanged polls: {ours:,.0f} a second; a bare view: {bare:,.0f}")
        evening = Evening(server)
        asyncio.run(evening.play())
    times, statuses = evening.tap_times, evening.statuses
    errors = statuses.total() - statuses[200] - statuses[204]
    print(f"  {TABLES} tables of {PHONES} phones: {statuses.total():,} requests, {errors} errors")
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"  their {len(times):,} taps: {median:.0f} ms median, {high:.0f} ms at the 95th percentile"
    )
    print(f"  the server's memory meanwhile: {evening.megabytes:.0f} MB (PSS) at most")


def run():
    measure("SQLite")
    with Postgres() as postgres:
        measure("PostgreSQL", DATABASE_URL=f"{postgres.url}/postgres")
