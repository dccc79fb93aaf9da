from hypothesis import given
from hypothesis import strategies as st

from games.rules.poker.night import Poker

CHIPS = Poker.from_json({"chips": True})


def test_a_split_counts_for_each_winner():
    entries = {1: {"won": 1}, 2: {"won": 0}, 3: {"won": 1}}
    assert Poker.from_json({}).scores(entries) == {1: 1, 2: 0, 3: 1}


def test_odd_chips_go_from_the_dealers_left():
    entries = {seat: {"stake": 2, "won": int(seat != 4)} for seat in (3, 4, 1, 2)}
    assert CHIPS.scores(entries) == {3: 1, 4: -2, 1: 1, 2: 0}


def test_debts_that_match_are_paid_in_one_go():
    assert sorted(CHIPS.payments({1: -7, 2: -4, 3: -5, 4: 9, 5: 7})) == [
        (1, 5, 7),
        (2, 4, 4),
        (3, 4, 5),
    ]


def test_nobody_pays_for_hands_won():
    assert Poker.from_json({}).payments({1: 3, 2: -1}) == []


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 1)), min_size=2, max_size=8))
def test_chips_sum_to_zero_and_the_payments_settle_them(players):
    totals = CHIPS.scores(
        {i: {"stake": stake, "won": won} for i, (stake, won) in enumerate(players)}
    )
    assert sum(totals.values()) == 0
    payments = CHIPS.payments(totals)
    for payer, payee, chips in payments:
        assert chips > 0
        totals[payer] += chips
        totals[payee] -= chips
    assert not any(totals.values())
    assert len(payments) < len(players)
