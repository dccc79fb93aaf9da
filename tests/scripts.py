"""Made-up games."""

import random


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
