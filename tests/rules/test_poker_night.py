import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.rules.poker import payouts
from games.rules.poker.betting import showdown_behind
from games.rules.poker.night import OPEN_POT, Poker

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


@pytest.mark.parametrize(
    ("stakes", "ranking", "gains"),
    [
        ([50, 50, 5], [[2], [0], [1]], [40, -50, 10]),
        ([100, 5, 30, 100, 15, 5], [[2], [0], [3]], [40, -5, 85, -100, -15, -5]),
        ([50, 50, 20], [[0, 2], [1]], [40, -50, 10]),
        ([80, 30, 10], [[1]], [-30, 40, -10]),
        # Three levels with an odd chip each are one pot, which has one.
        ([1, 2, 3, 3, 3, 3], [[4, 3]], [-1, -2, -3, 5, 4, -3]),
        ([5, 5], [], [0, 0]),
    ],
)
def test_side_pots(stakes, ranking, gains):
    assert payouts(stakes, ranking) == gains


@pytest.mark.parametrize(("stakes", "ranking"), [([5, -1], [[0]]), ([5], [[1]]), ([5], [[0], [0]])])
def test_what_no_table_can_have_bet(stakes, ranking):
    with pytest.raises(ValueError, match="stake"):
        payouts(stakes, ranking)


def ranking_of(players):
    """Players are stakes with ranks, where 0 is one who folded."""
    ranks = sorted({rank for _, rank in players} - {0})
    return [[seat for seat, (_, own) in enumerate(players) if own == rank] for rank in ranks]


TABLES = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 4)), min_size=2, max_size=8)


@given(TABLES)
def test_side_pots_cancel_and_nobody_wins_more_from_a_player_than_they_put_in(players):
    stakes = [stake for stake, _ in players]
    gains = payouts(stakes, ranking_of(players))
    assert sum(gains) == 0
    for own, gain in zip(stakes, gains, strict=True):
        assert -own <= gain <= sum(min(own, other) for other in stakes) - own


@given(TABLES, st.randoms(use_true_random=False))
def test_the_order_of_seats_matters_only_for_odd_chips(players, chance):
    order = chance.sample(range(len(players)), len(players))

    def gains(seats, unit):
        table = [(players[seat][0] * unit, players[seat][1]) for seat in seats]
        found = payouts([stake for stake, _ in table], ranking_of(table))
        return dict(zip(seats, found, strict=True))

    # Any number of winners up to eight divides 840, so that no chip is odd.
    even = gains(order, 840)
    assert even == gains(sorted(order), 840)
    assert all(abs(gain - even[seat] / 840) < len(order) for seat, gain in gains(order, 1).items())


def test_a_side_pot_is_open_only_between_two_who_did_not_fold():
    rules = Poker.for_new_game(3, {"chips": True})
    entries = {1: {"stake": 50, "won": 0}, 2: {"stake": 50, "won": 0}, 3: {"stake": 5, "won": 1}}
    assert (rules.tally(entries), rules.scores(entries)) == (OPEN_POT, {1: -5, 2: -5, 3: 10})
    assert (CHIPS.tally(entries), CHIPS.scores(entries)) == (1, {1: -50, 2: -50, 3: 100})
    entries[2]["folded"] = 1
    assert (rules.tally(entries), rules.scores(entries)) == (1, {1: 40, 2: -50, 3: 10})


@given(TABLES)
def test_an_import_finds_the_showdown_behind_any_gains(players):
    ranking = ranking_of(players)
    assume(ranking)
    gains = dict(enumerate(payouts([stake for stake, _ in players], ranking)))
    entries = {i: {"stake": n, "won": int(i in ranking[0])} for i, (n, _) in enumerate(players)}
    assert showdown_behind(entries, gains) is not None
