"""Believable made-up games, for the demo table and the benchmarks."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from games.rules.cards import HAND_SIZE, Card, write_hand
from games.rules.cells import ENDED, Cell, Value
from games.rules.crazy_wizards import CrazyWizards
from games.rules.poker.night import Poker
from games.rules.poker.verdict import judge
from games.rules.sheet import Ending
from games.rules.wizard import Wizard
from games.services.past import PastGame

SEED = 1984
GAMES_AN_EVENING = 3
MAX_HISTORY = timedelta(days=5 * 365)

PlayedCells = dict[Cell, Value]


class Character(NamedTuple):
    name: str
    accuracy: float
    """How often a Wizard bid is exact."""
    optimism: float
    """How often a miss is a bid too high."""
    attendance: float


CHARACTERS = (
    Character("Ann", 0.62, 0.45, 5),
    Character("Bob", 0.52, 0.80, 5),
    Character("Cy", 0.56, 0.25, 4),
    Character("Dee", 0.60, 0.50, 4),
    Character("Eli", 0.48, 0.65, 2),
    Character("Fay", 0.57, 0.40, 2),
    Character("Gus", 0.45, 0.55, 0.5),
)


def simulate(count: int, until: datetime) -> Iterator[PastGame]:
    """Weekly evenings up to `until`, or closer together where that would go too far back."""
    chance = random.Random(SEED)
    evenings = -(-count // GAMES_AN_EVENING)
    gap = min(timedelta(days=7), MAX_HISTORY / evenings)
    last_evening = until.replace(hour=18, minute=0, second=0, microsecond=0) - timedelta(days=1)
    for index in range(count):
        evening, slot = divmod(index, GAMES_AN_EVENING)
        if slot == 0:
            company = _company(chance)
        # The first evening has one of each, so that even a small demo shows all three.
        plays = (_wizard, _crazy_wizards, _poker)
        play = plays[slot] if evening == 0 else chance.choices(plays, (6, 2, 2))[0]
        rules, cells = play(chance, company)
        started = (
            last_evening - gap * (evenings - 1 - evening) + min(gap / 4, timedelta(hours=1)) * slot
        )
        yield PastGame(rules, [player.name for player in company], cells, started, simulated=True)


def _company(chance: random.Random) -> list[Character]:
    keenest = sorted(CHARACTERS, key=lambda player: chance.expovariate(player.attendance))
    size = chance.choices((3, 4, 5, 6), (2, 6, 3, 1))[0]
    return chance.sample(keenest[:size], size)


def _wizard(chance: random.Random, company: Sequence[Character]) -> tuple[Wizard, PlayedCells]:
    rules = Wizard.for_new_game(len(company), {})
    cut_short = chance.random() < 0.05
    cells: PlayedCells = {ENDED: Ending.COUNTED.value} if cut_short else {}
    for number, hand in enumerate(rules.hand_sizes[: 7 if cut_short else None], start=1):
        takers = chance.choices(company, k=hand)
        for seat, player in enumerate(company, start=1):
            bid = took = takers.count(player)
            # Small hands are easier to call.
            if chance.random() > player.accuracy + 0.3 / hand - 0.06:
                miss = chance.choice((1, 1, 1, 2)) * (
                    1 if chance.random() < player.optimism else -1
                )
                bid = min(hand, max(0, took + miss))
            cells |= {Cell("bid", number, seat): bid, Cell("tricks", number, seat): took}
    return rules, cells


def _crazy_wizards(
    chance: random.Random, company: Sequence[Character]
) -> tuple[CrazyWizards, PlayedCells]:
    rules = CrazyWizards.from_json({})
    points = list(rules.card_points.values())
    cells: PlayedCells = {}
    totals = dict.fromkeys(company, 0)
    number = 0
    while not rules.is_over(number, totals.values()):
        number += 1
        (out,) = chance.choices(company, [player.accuracy**2 for player in company])
        for seat, player in enumerate(company, start=1):
            left = 0 if player == out else sum(chance.choices(points, k=chance.randint(1, 4)))
            cells[Cell("points", number, seat)] = left
            totals[player] += left
    return rules, cells


def _poker(chance: random.Random, company: Sequence[Character]) -> tuple[Poker, PlayedCells]:
    rules = Poker.from_json({"chips": chance.random() < 0.6})
    deck = [Card(value, suit) for value in rules.readings.values for suit in range(7)]
    cells: PlayedCells = {ENDED: Ending.COUNTED.value}
    for number in range(1, chance.randint(6, 14)):
        dealt = chance.sample(deck, HAND_SIZE * len(company))
        hands = [tuple(dealt[i : i + HAND_SIZE]) for i in range(0, len(dealt), HAND_SIZE)]
        winners = judge(hands, rules.readings).winners
        bet, judged = chance.choice((2, 5, 5, 10, 20)), chance.random() < 0.3
        for i, hand in enumerate(hands):
            folded = i not in winners and chance.random() < 0.35
            cells[Cell("won", number, i + 1)] = int(i in winners)
            if rules.chips:
                cells[Cell("stake", number, i + 1)] = 1 if folded else bet
            if judged and not folded:
                cells[Cell("cards", number, i + 1)] = write_hand(hand)
    return rules, cells
