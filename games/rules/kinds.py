from games.rules.base import Rules
from games.rules.crazy_wizards import CrazyWizards
from games.rules.poker.night import Poker
from games.rules.wizard import Wizard

KINDS: dict[str, type[Rules]] = {rules.kind: rules for rules in (Wizard, CrazyWizards, Poker)}
MAX_PLAYERS = max(rules.players[-1] for rules in KINDS.values())
