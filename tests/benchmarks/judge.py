import random
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from games.rules.cards import Card, write_hand
from games.rules.poker import evaluate, odds
from games.rules.poker.readings import DEFAULT_READINGS
from tests.keeper import milliseconds
from tests.server import Server

STARTS = 5


def eight_hands(seed):
    deck = [Card(value, suit) for value in DEFAULT_READINGS.values for suit in range(7)]
    random.Random(seed).shuffle(deck)
    hands = [write_hand(deck[i : i + 7]) for i in range(0, 56, 7)]
    return "/judge/?" + urlencode({"hand": hands}, doseq=True)


def run():
    hands = [hand for hand, _ in odds.classes(DEFAULT_READINGS)]
    started = time.perf_counter()
    for hand in hands:
        evaluate(hand)
    print(f"Evaluating {len(hands):,} classes: {time.perf_counter() - started:.1f} s")

    first, later = [], []
    with tempfile.TemporaryDirectory() as folder:
        for start in range(STARTS):
            with Server(Path(folder) / "data") as server:
                first.append(milliseconds(server, eight_hands(-start - 1)))
                later += [milliseconds(server, eight_hands(seed)) for seed in range(20)]
    print(f"Eight-hand verdict, first after a start: {max(first):.0f} ms, slowest of {STARTS}")
    print(f"Eight-hand verdict, later: {statistics.median(later):.0f} ms, median of {len(later)}")
