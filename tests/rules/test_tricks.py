import pytest

from games.rules.errors import RuleError
from games.rules.wizard.tricks import Reason, judge_trick, parse_trick

HEARTS, SPADES, DIAMONDS, CLUBS = range(4)


@pytest.mark.parametrize(
    ("cards", "trump", "winner", "reason", "suit"),
    [
        ("7h 13h 2s", None, 1, Reason.HIGHEST_OF_SUIT, HEARTS),
        ("2h 13s 13d", CLUBS, 0, Reason.HIGHEST_OF_SUIT, HEARTS),
        ("13h 2s 3s", SPADES, 2, Reason.HIGHEST_TRUMP, HEARTS),
        ("5s 4s 13h", SPADES, 0, Reason.HIGHEST_TRUMP, SPADES),
        ("13s Wizard Wizard", SPADES, 1, Reason.FIRST_WIZARD, SPADES),
        ("Wizard 13s 2s", SPADES, 0, Reason.FIRST_WIZARD, None),
        ("Jester Wizard 2s", SPADES, 1, Reason.FIRST_WIZARD, None),
        ("Jester 2d Wizard", None, 2, Reason.FIRST_WIZARD, DIAMONDS),
        ("Jester Jester 2d 13c", None, 2, Reason.HIGHEST_OF_SUIT, DIAMONDS),
        ("Jester Jester Jester", HEARTS, 0, Reason.FIRST_JESTER, None),
    ],
)
def test_who_takes_the_trick(cards, trump, winner, reason, suit):
    trick = judge_trick(parse_trick(cards), trump)
    assert (trick.winner, trick.reason, trick.suit_to_follow) == (winner, reason, suit)


@pytest.mark.parametrize(("ace_high", "winner"), [(False, 1), (True, 0)])
def test_the_ace_depends_on_the_edition(ace_high, winner):
    assert judge_trick(parse_trick("Ah Kh 2h"), None, ace_high=ace_high).winner == winner


def test_colours_letters_and_words_are_the_same_cards():
    assert parse_trick("1r 11b 13y w") == parse_trick("ace of hearts, J♠, Kd; wizard")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("7h 7r", "card_too_often"),
        ("w w w w w", "card_too_often"),
        ("1h 2h 3h 4h 5h 6h 7h", "trick_too_long"),
        ("14h", "unknown_value"),
        ("7x", "unknown_suit"),
    ],
)
def test_what_is_no_trick(text, code):
    with pytest.raises(RuleError, match=code):
        parse_trick(text)
