"""A Wizard trick, in the words of one edition of the deck."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.kinds.wizard.text import TRUMP_NAMES
from games.rules.errors import RuleError
from games.rules.wizard import COLOURS, SUITS
from games.rules.wizard.tricks import ACE, LETTERS, Card, Reason, Special, Suited, Trick
from games.text.labels import CARD_NAMES

_SPECIALS = {Special.WIZARD: CARD_NAMES["W"], Special.JESTER: _("Jester")}
_REASONS = {
    Reason.FIRST_WIZARD: _("It is the first Wizard, and that beats everything."),
    Reason.HIGHEST_TRUMP: _("No Wizard was played, and the {card} is the highest trump."),
    Reason.HIGHEST_OF_SUIT: _(
        "No Wizard or trump was played, and the {card} is the highest of the suit led."
    ),
    Reason.FIRST_JESTER: _("There are only Jesters, so the first one takes it."),
}
_PROBLEMS = {
    "card_too_often": _("The deck does not have another {card}."),
    "text_too_long": _("That is over {most} characters, too long for a trick."),
    "trick_too_long": _("A trick has at most {most} cards."),
    "unknown_suit": _("“{card}” has no suit of this deck. Write cards as in: {example}."),
    "unknown_value": _("“{card}” is not a card of this deck. Write cards as in: {example}."),
}


@dataclass(frozen=True)
class Edition:
    ace_high: bool
    colours: bool

    @property
    def suits(self) -> tuple[str, ...]:
        return COLOURS if self.colours else SUITS

    @property
    def values(self) -> list[int]:
        """The cards' values, from the lowest to the highest."""
        return [*range(2, 14), 1] if self.ace_high else [*range(1, 14)]

    def sign(self, value: int) -> str:
        return LETTERS.get(value, str(value)) if self.ace_high else str(value)

    def suit_name(self, suit: int) -> str:
        return str(TRUMP_NAMES[self.suits[suit]])

    def write(self, card: Card) -> str:
        if isinstance(card, Special):
            return card.value
        return self.sign(card.value) + self.suits[card.suit][0]

    def name(self, card: Card) -> str:
        if isinstance(card, Special):
            return str(_SPECIALS[card])
        value = CARD_NAMES.get(self.sign(card.value), card.value)
        return gettext("{value} of {suit}").format(value=value, suit=self.suit_name(card.suit))

    def reason(self, cards: Sequence[Card], trick: Trick) -> str:
        best = cards[trick.winner]
        reason = _REASONS[trick.reason].format(card=self.name(best))
        if isinstance(best, Suited) and Suited(ACE, best.suit) in cards and not self.ace_high:
            return f"{reason} {gettext('In this deck an Ace is 1, the lowest.')}"
        return reason

    def duty(self, trick: Trick) -> str:
        """Which suit had to be followed."""
        if trick.suit_to_follow is not None and trick.suit_set_by is not None:
            text = gettext(
                "Card {number} set the suit to follow: {suit}. "
                "A Wizard or a Jester is always allowed."
            )
            return text.format(
                number=trick.suit_set_by + 1, suit=self.suit_name(trick.suit_to_follow)
            )
        if trick.reason == Reason.FIRST_WIZARD:
            return gettext("No suit had to be followed: a Wizard came before any suit was set.")
        return gettext("No suit had to be followed: Jesters set none.")

    def problem(self, error: RuleError) -> str:
        details = dict(error.details)
        if isinstance(card := details.get("card"), Special | Suited):
            details["card"] = self.name(card)
        return _PROBLEMS[error.code].format(**details, example=self.example())

    def example(self) -> str:
        suited = (self.write(Suited(7, 0)), self.write(Suited(13, 1)))
        return " ".join([*suited, *map(self.name, Special)])
