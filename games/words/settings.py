from django.utils.translation import gettext as _

from games.rules.base import Rules
from games.rules.crazy_wizards import CrazyWizards
from games.rules.poker.night import Poker
from games.rules.wizard import Wizard
from games.words.cards import suit_name
from games.words.labels import CARD_NAMES
from games.words.readings import READINGS


def settings_in_words(rules: Rules) -> dict[str, object]:
    """Each setting's name and value."""
    if isinstance(rules, CrazyWizards):
        return {_("Limit"): rules.limit} | {
            _("Points for a {card}").format(card=CARD_NAMES.get(card, card)): points
            for card, points in rules.card_points.items()
        }
    if isinstance(rules, Poker):
        suits = (suit_name(suit, rules.suit_names) for suit in range(len(rules.suit_names)))
        return {
            _("Chips"): _("yes") if rules.chips else _("no"),
            _("Suits"): ", ".join(suits),
            **{str(reading.title): reading.choice(rules.readings).label for reading in READINGS},
        }
    if isinstance(rules, Wizard):
        return {_("Hidden bids"): _("yes") if rules.hidden_bids else _("no")}
    return {}
