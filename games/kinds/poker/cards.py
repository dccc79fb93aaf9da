"""Cards of the seven-suit deck, and what can be wrong with a typed hand."""

from collections.abc import Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.rules import names
from games.rules.cards import SUIT_INITIALS, VALUE_SIGNS, Card
from games.rules.errors import RuleError
from games.text.labels import CARD_NAMES

SUIT_NAMES = (_("red"), _("orange"), _("yellow"), _("green"), _("blue"), _("indigo"), _("violet"))
_PLURALS = {"J": _("Jacks"), "Q": _("Queens"), "K": _("Kings"), "A": _("Aces"), "W": _("Wizards")}
_PROBLEMS = {
    "card_twice": _("the {card} is there twice."),
    "no_wizards": _("the {card} is not in the deck, because the Wizards are taken out."),
    "text_too_long": _("that is over {most} characters, too long for seven cards."),
    "too_many_cards": _("{count} cards, but a hand has seven. The eighth is the {card}."),
    "unknown_suit": _("“{card}” has no suit of this deck. This game has seven suits: {suits}."),
    "unknown_value": _(
        "“{card}” has no value of this deck. The values are 2 to 10, J, Q, K, A and W, as in 10g."
    ),
}


def value_name(value: int) -> str:
    sign = VALUE_SIGNS[value]
    return str(CARD_NAMES.get(sign, sign))


def plural_name(value: int) -> str:
    sign = VALUE_SIGNS[value]
    return str(_PLURALS.get(sign) or gettext("{number}s").format(number=sign))


def suit_name(suit: int, own_names: Sequence[str]) -> str:
    return names.isolated(own_names[suit]) or str(SUIT_NAMES[suit])


def card_name(card: Card, own_names: Sequence[str]) -> str:
    suit = suit_name(card.suit, own_names)
    return gettext("{value} of {suit}").format(value=value_name(card.value), suit=suit)


def card_with_notation(card: Card, own_names: Sequence[str]) -> str:
    return f"{card_name(card, own_names)} ({card})"


def problem(error: RuleError, own_names: Sequence[str]) -> str:
    """What is wrong with a typed hand, worded to follow the hand's name and a colon."""
    details = dict(error.details)
    if isinstance(card := details.get("card"), Card):
        details["card"] = card_with_notation(card, own_names)
    if error.code == "too_few_cards" and isinstance(count := details["count"], int):
        text = ngettext(
            "{count} card, but a hand has seven.", "{count} cards, but a hand has seven.", count
        )
        return text.format(count=count)
    suits = [f"{suit_name(i, own_names)} ({initial})" for i, initial in enumerate(SUIT_INITIALS)]
    return _PROBLEMS[error.code].format(**details, suits=get_text_list([*suits], gettext("and")))
