from django.utils.translation import gettext as _

from games.kinds.poker.cards import suit_name
from games.kinds.poker.readings import READINGS
from games.kinds.wizard import house_rules
from games.rules import roster
from games.rules.base import Rules
from games.rules.crazy_wizards import CrazyWizards
from games.rules.poker.night import Poker
from games.rules.sheet import ScoreSheet
from games.rules.wizard import Wizard
from games.text.labels import CARD_NAMES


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
        return {
            _("Hand sizes"): house_rules.sizes(rules.hand_sizes),
            _("Limit on bids"): house_rules.bid_limit(rules),
            **{
                str(rule.name): _("yes") if getattr(rules, switch) else _("no")
                for switch, rule in house_rules.SWITCHES.items()
                if hasattr(rules, switch)
            },
        }
    return {}


def rules_in_force(rules: Rules) -> str:
    """The house rules in a line; empty for a plain game."""
    return " · ".join(house_rules.in_force(rules)) if isinstance(rules, Wizard) else ""


def deck_notice(sheet: ScoreSheet) -> str:
    """For hands to come that need more cards than there are."""
    if not isinstance(rules := sheet.rules, Wizard):
        return ""
    to_come = rules.hand_sizes[sheet.first_unbegun - 1 :]
    return house_rules.deck_notice(rules, to_come, len(roster.present(sheet)))
