import random
from collections import Counter
from math import sqrt

import pytest

from games.rules.cards import parse_hand, write_hand
from games.rules.errors import RuleError
from games.rules.poker import evaluate, odds
from games.rules.poker.duel import Deal, plain_trade
from games.rules.poker.readings import DEFAULT_READINGS, Readings


def test_dealt_hands_follow_the_exact_odds_of_all_41():
    chance, deals = random.Random(41), 8000
    shuffles = (Deal.shuffled(8, DEFAULT_READINGS, chance) for _ in range(deals))
    seen = Counter(evaluate(deal.hand(i)).number for deal in shuffles for i in range(8))
    for number in range(1, 42):
        share = odds.deals(number, DEFAULT_READINGS) / odds.all_deals(DEFAULT_READINGS)
        expected = 8 * deals * share
        assert abs(seen[number] - expected) < 4 * sqrt(expected * (1 - share)) + 1, number


@pytest.mark.parametrize("wizards", [True, False])
def test_eight_hands_can_each_trade_five_and_no_card_is_lost_or_doubled(wizards):
    chance = random.Random(8)
    deal = first = Deal.shuffled(8, Readings(wizards=wizards), chance)
    for index in range(8):
        deal = deal.traded(index, first.hand(index)[:5], chance)
        assert set(deal.hand(index)) & set(first.hand(index)) == set(first.hand(index)[5:])
    assert sorted(deal.cards) == sorted(first.cards)
    assert len(set(deal.cards)) == (98 if wizards else 91)


def test_a_trade_is_of_five_own_cards_at_most():
    chance = random.Random(1)
    deal = Deal.shuffled(2, DEFAULT_READINGS, chance)
    for discards, code in (
        (deal.hand(0)[:6], "trade_too_large"),
        (deal.hand(1)[:1], "not_in_hand"),
    ):
        with pytest.raises(RuleError, match=code):
            deal.traded(0, discards, chance)


@pytest.mark.parametrize(
    ("hand", "discards"),
    [
        ("2r 4r 6g 8b 10y Qo Wv", "10y 8b 6g 4r 2r"),
        ("2r 2o 9g 9b 10r Qo Wv", "Wv Qo 10r"),
        ("4r 5r 6g 7b 8y Qo Qv", ""),
        ("Kr Ko 9y 9g 2b 5i Jv", ""),
    ],
)
def test_a_character_keeps_what_makes_the_hand(hand, discards):
    assert write_hand(plain_trade(parse_hand(hand), DEFAULT_READINGS)) == discards
