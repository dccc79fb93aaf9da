"""Made-up games."""

import random

from games.rules.cells import Cell


def wizard_rounds(players, count, seed=1):
    """Believable rounds: most bids are exact, and the rest one off."""
    chance = random.Random(seed)
    rounds = []
    for hand in range(1, count + 1):
        takers = chance.choices(range(players), k=hand)
        tricks = [takers.count(seat) for seat in range(players)]
        bids = [min(hand, max(0, took + chance.choice([-1, 0, 0, 0, 1]))) for took in tricks]
        rounds.append({"bid": bids, "tricks": tricks})
    return rounds


def wizard_totals(rounds):
    """Worked out apart from the product's own rules."""
    totals = [0] * len(rounds[0]["bid"])
    for round_ in rounds:
        for seat, (bid, took) in enumerate(zip(round_["bid"], round_["tricks"], strict=True)):
            totals[seat] += 10 * (2 + took if bid == took else -abs(bid - took))
    return totals


def crazy_rounds(*points):
    return [{"points": list(round_)} for round_ in points]


def cells_of(rounds):
    """A round maps each field to its values, in seat order. None is an empty cell."""
    return {
        Cell(field, number, seat): value
        for number, fields in enumerate(rounds, start=1)
        for field, values in fields.items()
        for seat, value in enumerate(values, start=1)
        if value is not None
    }


def wizard_edits(rounds):
    """One for each tap, as the pad sends them."""
    return [[str(cell), None, value] for cell, value in cells_of(rounds).items()]
