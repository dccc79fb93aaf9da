"""Keepers who enter a whole round with each tap, and go on until they have an answer."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.keeper import Keeper, tap_of
from tests.scripts import cells_of, wizard_rounds, wizard_totals

ROUNDS = wizard_rounds(4, 15)
CELLS = {str(cell): value for cell, value in cells_of(ROUNDS).items()}


def edits_of(number):
    return [[key, None, value] for key, value in CELLS.items() if key.startswith(f"{number}.")]


def check_whole(keeper, game, acknowledged):
    """The number of rounds stored: none in part, none twice, and with the totals that they give."""
    state = keeper.state(game)
    entered = {key: value for key, value in state["cells"].items() if key in CELLS}
    rounds = state["version"] - 1
    assert rounds >= acknowledged
    assert entered == {key: value for n in range(rounds) for key, _, value in edits_of(n + 1)}
    assert keeper.totals(game) == sorted(wizard_totals(ROUNDS[:rounds]) if rounds else [0] * 4)
    return rounds


class Writers:
    def __init__(self, server, count=3):
        self.keeper = Keeper(server, server.link)
        self.count = count
        # By game: how many rounds.
        self.acknowledged = {}
        self.unanswered = 0
        self.stopping = threading.Event()

    def __enter__(self):
        self.pool = ThreadPoolExecutor(self.count)
        self.running = [self.pool.submit(self._write) for _ in range(self.count)]
        return self

    def __exit__(self, *error):
        self.stopping.set()
        for writer in self.running:
            writer.result()

    @property
    def taps(self):
        return sum(list(self.acknowledged.values()))

    def wait_for_more(self, taps=5):
        wanted, deadline = self.taps + taps, time.monotonic() + 60
        while self.taps < wanted:
            assert time.monotonic() < deadline, "No tap gets through."
            time.sleep(0.005)

    def _write(self):
        while not self.stopping.is_set():
            try:
                game = self.keeper.start_game()
            except (OSError, HTTPException):
                time.sleep(0.02)
                continue
            for number in range(1, len(ROUNDS) + 1):
                if not self._deliver(game, tap_of(*edits_of(number))):
                    return
                self.acknowledged[game] = number

    def _deliver(self, game, tap):
        while not self.stopping.is_set():
            status, reply = self.keeper.send(game, tap)
            if status:
                assert (status, reply["outcome"]) == (200, "stored"), reply
                return True
            self.unanswered += 1
            time.sleep(0.02)
        return False
