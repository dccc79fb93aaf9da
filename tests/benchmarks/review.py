"""History and stats pages, and a tap, on demo tables of growing size."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import cached_property
from http.cookiejar import CookieJar
from itertools import product
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from games.rules.kinds import KINDS
from tests.benchmarks.timing import milliseconds
from tests.scripts import wizard_rounds
from tests.server import COMMAND, Server, environment

REPEATS = 9
SIZES = (10, 1000, 10_000)


class Keeper:
    def __init__(self, server, link):
        self.server = server
        jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))
        self.table = self.open(urlsplit(link).path)[0]
        cookies = {cookie.name: cookie.value for cookie in jar}
        self.token = cookies["csrftoken"]
        header = "; ".join(f"{name}={value}" for name, value in cookies.items())
        self.headers = {"Cookie": header, "X-CSRFToken": self.token}

    def open(self, path, form=None):
        body = form and urlencode(form | {"csrfmiddlewaretoken": self.token}).encode()
        with self.opener.open(self.server.origin + path, body, timeout=60) as response:
            return urlsplit(response.url).path, response.read().decode()

    def time(self, path, body=None):
        return milliseconds(self.server, path, self.headers, body)

    def play_wizard(self):
        """The finished game's address, and the time of each tap."""
        names = {f"player{n}": name for n, name in enumerate(["Ann", "Bob", "Cy", "Dee"], 1)}
        game = self.open(self.table, {"kind": "wizard"} | names)[0]
        edits = (
            [f"{number}.{seat}.{field}", None, value]
            for number, fields in enumerate(wizard_rounds(4, 15), start=1)
            for field, values in fields.items()
            for seat, value in enumerate(values, start=1)
        )
        taps = (json.dumps({"id": uuid4().hex, "action": "edit", "edits": [e]}) for e in edits)
        return game, [self.time(f"{game}taps/", tap) for tap in taps]

    @cached_property
    def review_pages(self):
        ann = re.search(
            r'players/(\d+)/edit/"\s+aria-label="Edit Ann', self.open(f"{self.table}players/")[1]
        )[1]
        by_kind = [
            f"{p}?kind={k}" for p in ("stats/", "records/", f"players/{ann}/") for k in KINDS
        ]
        lists = ["", "players/", "games/", "games/?page=9999", f"games/?player={ann}&kind=wizard"]
        return by_kind + lists


def fill(server, games):
    started = time.perf_counter()
    command = [COMMAND, "demo", "--games", str(games)]
    link = subprocess.check_output(command, env=environment(server.data), text=True).split()[-1]
    print(f"Demo of {games:,} games: {time.perf_counter() - started:.1f} s")
    return Keeper(server, link)


def run():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        keepers = {n: fill(stack.enter_context(Server(Path(folder) / str(n))), n) for n in SIZES}
        taps = {size: [] for size in SIZES}
        pages = {size: defaultdict(list) for size in SIZES}
        # The sizes take turns, so that a slow spell of the machine hits them alike.
        for _, (size, keeper) in product(range(REPEATS), keepers.items()):
            game, times = keeper.play_wizard()
            taps[size] += times
            pages[size]["the result"].append(keeper.time(game))
            for path in keeper.review_pages:
                pages[size]["/" + path].append(keeper.time(keeper.table + path))
    for size in SIZES:
        name, times = max(pages[size].items(), key=lambda item: statistics.median(item[1]))
        print(f"At {size:,} games")
        print(f"  slowest page, {name}: {statistics.median(times):.0f} ms, median of {REPEATS}")
        print(f"  slowest single request: {max(map(max, pages[size].values())):.0f} ms")
        print(f"  a tap: {statistics.median(taps[size]):.1f} ms, median of {len(taps[size])}")
