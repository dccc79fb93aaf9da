"""What is at stake in the last round, against playing out every way that the tricks can fall."""

import random
from collections import Counter
from itertools import product

from games.rules.cells import ADJUSTMENTS, Cell
from games.rules.seating import Participation, seat_cells
from games.rules.sheet import ScoreSheet
from games.rules.wizard import Wizard
from games.rules.wizard.bidding import scored_bid
from games.rules.wizard.stakes import Finding, Stake, stakes


def last_round(totals, bids, hand_size, cells=(), **settings):
    rules = Wizard(**{"hand_sizes": (hand_size,)} | settings)
    number = len(rules.hand_sizes)
    seats = [Participation(seat, starting_total=total) for seat, total in enumerate(totals, 1)]
    entered = {Cell("bid", number, seat): bid for seat, bid in enumerate(bids, 1)}
    return ScoreSheet(rules, seats, {}).with_values(seat_cells(seats) | entered | dict(cells))


def endings(sheet):
    """The winners and the exact bidders of each finished sheet that this one can become."""
    round_, rules = sheet.current, sheet.rules
    number, seats = round_.number, round_.order
    open_clouds = [Cell(f, number) for f in rules.clouds if Cell(f, number) not in sheet.cells]
    taken = [
        [entry["tricks"]] if "tricks" in entry else range(round_.hand_size + 1)
        for entry in round_.entries.values()
    ]
    for tricks in product(*taken):
        if sum(tricks) not in rules.regular_tallies(number):
            continue
        cells = {Cell("tricks", number, s): took for s, took in zip(seats, tricks, strict=True)}
        moves = [[s, by] for s, took in zip(seats, tricks, strict=True) if took for by in (1, -1)]
        for moved in product([None, *moves], repeat=len(open_clouds)):
            after = sheet.with_values(cells | dict(zip(open_clouds, moved, strict=True)))
            bids = {seat: scored_bid(entry) for seat, entry in round_.entries.items()}
            for seat, by in filter(None, moved):
                bids[seat] += by
            if min(bids.values()) >= 0 and all(
                scored_bid(after.current.entries[seat]) == bid for seat, bid in bids.items()
            ):
                exact = {seat for seat, score in after.current.scores.items() if score > 0}
                yield after.leaders, exact


def by_brute_force(ways, seat, seats):
    wins = [(winners, exact) for winners, exact in ways if seat in winners]
    if_exact = [winners for winners, exact in ways if seat in exact]
    if not wins:
        return Stake(Finding.CANNOT_WIN)
    if len(wins) == len(ways):
        alone = all(winners == [seat] for winners, _ in ways)
        return Stake(Finding.WINS if alone else Finding.TIES_AT_WORST)
    if if_exact and all(seat in winners for winners in if_exact):
        alone = all(winners == [seat] for winners in if_exact)
        return Stake(Finding.WINS_IF_EXACT if alone else Finding.TIES_IF_EXACT)
    if all(len(winners) > 1 for winners, _ in wins):
        return Stake(Finding.CAN_TIE)
    can_be_exact = set().union(*(exact for _, exact in ways))
    harmless = set().union({seat}, *(exact for _, exact in wins))
    rivals = tuple(other for other in seats if other in can_be_exact - harmless)
    return Stake(Finding.NEEDS_MISSES if rivals else Finding.CAN_WIN, rivals)


def generated(chance):
    players, hand_size = chance.randint(3, 5), chance.randint(1, 4)
    settings = {name: chance.random() < 0.3 for name in ("bomb", "tie_break", "single_digits")}
    settings["cloud"] = hand_size < 4 and chance.random() < 0.3
    settings["witch"] = players == 3 and chance.random() < 0.3
    step = 1 if settings["single_digits"] else 10
    seats = range(1, players + 1)
    # A first round, so that the players differ in their exact bids.
    cells = {Cell("bid", 1, seat): chance.randint(0, 1) for seat in seats}
    cells |= {Cell("tricks", 1, seat): int(seat == 1) for seat in seats}
    for seat in seats:
        if chance.random() < 0.15:
            cells[Cell("tricks", 2, seat)] = chance.randint(0, hand_size)
        if chance.random() < 0.05:
            cells[Cell(ADJUSTMENTS, 2, seat)] = [[-step, "Late"]]
    if settings["cloud"] and chance.random() < 0.3:
        cells[Cell("cloud", 2)] = [chance.choice(seats), 1]
    totals = [step * chance.randint(0, 6) for _ in seats]
    bids = [chance.randint(0, min(2, hand_size)) for _ in seats]
    return last_round(totals, bids, hand_size, cells, hand_sizes=(1, hand_size), **settings)


def test_every_finding_agrees_with_brute_force():
    chance, seen = random.Random(1), Counter()
    for _ in range(400):
        sheet = generated(chance)
        ways, seats = list(endings(sheet)), sheet.current.order
        expected = {s: by_brute_force(ways, s, seats) for s in seats if ways and sheet.running}
        assert stakes(sheet.rules, sheet) == expected, (sheet.rules, sheet.seats, sheet.cells)
        seen.update(stake.finding for stake in expected.values())
    assert [finding for finding in Finding if seen[finding] < 10] == []


def test_a_last_round_of_fifteen_cards():
    sheet = last_round([350, 330, 310, 140], [4, 3, 5, 5], 15)
    assert stakes(sheet.rules, sheet) == {
        1: Stake(Finding.WINS_IF_EXACT),
        2: Stake(Finding.NEEDS_MISSES, (1,)),
        3: Stake(Finding.NEEDS_MISSES, (1,)),
        4: Stake(Finding.CANNOT_WIN),
    }


def test_nothing_is_said_before_all_bids_are_in_or_while_a_round_is_missing():
    unbid = last_round([0, 0, 0], [1, 0], 1)
    after_a_gap = last_round([0, 0, 0], [1, 0, 0], 1, hand_sizes=(1, 1))
    first = {Cell("bid", 1, seat): 0 for seat in (1, 2, 3)}
    not_last = last_round([0, 0, 0], [], 1, first, hand_sizes=(1, 1))
    assert [stakes(sheet.rules, sheet) for sheet in (unbid, after_a_gap, not_last)] == [{}] * 3
