"""Who takes a trick in Wizard."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.rules import notation
from games.rules.errors import RuleError
from games.rules.wizard import COLOURS, SUITS, Wizard

ACE = 1
LETTERS = {ACE: "A", 11: "J", 12: "Q", 13: "K"}
COPIES_OF_SPECIALS = 4

_VALUES = {
    **{str(value): value for value in range(1, 14)},
    **{letter.lower(): value for value, letter in LETTERS.items()},
    **{word: value for value, word in notation.NUMBER_WORDS.items()},
    **{"t": 10, "ace": ACE, "jack": 11, "queen": 12, "king": 13},
    **notation.GERMAN_FACES,
    "ass": ACE,
}
_GERMAN_SUITS = (("herz", "pik", "karo", "kreuz"), ("rot", "blau", "gelb", "grün"))


class Special(StrEnum):
    WIZARD = "Wizard"
    JESTER = "Jester"


class Suited(NamedTuple):
    value: int
    """The value, from 1 to 13 in either edition: an Ace is 1, also where it ranks highest."""
    suit: int
    """A place in SUITS, or in COLOURS."""


Card = Special | Suited


class Reason(StrEnum):
    FIRST_WIZARD = "first_wizard"
    HIGHEST_TRUMP = "highest_trump"
    HIGHEST_OF_SUIT = "highest_of_suit"
    FIRST_JESTER = "first_jester"


@dataclass(frozen=True)
class Trick:
    winner: int
    """The winning card's place in the order played, counted from 0."""
    reason: Reason
    suit_to_follow: int | None
    suit_set_by: int | None


def judge_trick(cards: Sequence[Card], trump: int | None, *, ace_high: bool = False) -> Trick:
    lead = next((i for i, card in enumerate(cards) if card != Special.JESTER), None)
    if lead is None:
        return Trick(0, Reason.FIRST_JESTER, None, None)
    led = cards[lead]
    suit, set_by = (led.suit, lead) if isinstance(led, Suited) else (None, None)
    if Special.WIZARD in cards:
        return Trick(cards.index(Special.WIZARD), Reason.FIRST_WIZARD, suit, set_by)

    def strength(card: Suited) -> tuple[bool, bool, bool, int]:
        return card.suit == trump, card.suit == suit, ace_high and card.value == ACE, card.value

    best = max((card for card in cards if isinstance(card, Suited)), key=strength)
    reason = Reason.HIGHEST_TRUMP if best.suit == trump else Reason.HIGHEST_OF_SUIT
    return Trick(cards.index(best), reason, suit, set_by)


def parse_trick(text: str) -> list[Card]:
    """Read cards such as `7h Jester Ks Wizard`. Hearts and red are one suit, and so on."""
    cards: list[Card] = []
    for card in notation.read(text, _spellings(), _VALUES):
        if cards.count(card) == (COPIES_OF_SPECIALS if isinstance(card, Special) else 1):
            raise RuleError("card_too_often", card=card)
        cards.append(card)
    if len(cards) > Wizard.players[-1]:
        raise RuleError("trick_too_long", most=Wizard.players[-1])
    return cards


@cache
def _spellings() -> dict[str, Card]:
    suits = {word: suit for words in (SUITS, COLOURS) for suit, word in enumerate(words)}
    initials = {word[0]: suit for word, suit in suits.items()}
    initials |= {sign: suit for suit, sign in enumerate("♥♠♦♣")}
    suits |= {word: suit for words in _GERMAN_SUITS for suit, word in enumerate(words)}
    suited = notation.spellings(_VALUES, suits, initials)
    specials = {"w": Special.WIZARD, "wizard": Special.WIZARD, "jester": Special.JESTER}
    specials |= {"zauberer": Special.WIZARD, "narr": Special.JESTER}
    return {phrase: Suited(*card) for phrase, card in suited.items()} | specials
