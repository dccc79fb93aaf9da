from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Role

SECRET = "●"
"""Stands for a value that is entered but not shown."""
KIND_NAMES = {
    "wizard": _("Wizard"),
    "crazy-wizards": _("Crazy Wizards"),
    "poker": _("Wizard’s Poker"),
}
LINK_NAMES = {Role.KEEPER: _("Keep score"), Role.WATCHER: _("Watch")}
FIELD_NAMES = {
    "bid": _("Bid"),
    "tricks": _("Took"),
    "points": _("Left"),
    "stake": _("Put in"),
    "won": _("Won"),
}
TRUMP_NAMES = {
    "hearts": _("Hearts"),
    "spades": _("Spades"),
    "diamonds": _("Diamonds"),
    "clubs": _("Clubs"),
    "red": _("Red"),
    "blue": _("Blue"),
    "yellow": _("Yellow"),
    "green": _("Green"),
    "none": _("No trump"),
}
CARD_NAMES = {
    "J": _("Jack"),
    "Q": _("Queen"),
    "K": _("King"),
    "A": _("Ace"),
    "W": pgettext_lazy("card", "Wizard"),
}


def number(value: int) -> str:
    """With a real minus sign, which is as wide as a digit and is read aloud as one."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)
