from games.kinds.crazy_wizards.pad import CrazyWizardsPad
from games.kinds.pad import Pad
from games.kinds.poker.pad import PokerPad
from games.kinds.wizard.pad import WizardPad
from games.rules.cells import Cell
from games.services.ledger import Ledger

_PADS: dict[str, type[Pad]] = {
    "wizard": WizardPad,
    "crazy-wizards": CrazyWizardsPad,
    "poker": PokerPad,
}


def pad_for(
    ledger: Ledger, pinned: int | None = None, picked: Cell | None = None, me: int | None = None
) -> Pad:
    return _PADS[ledger.game.kind](ledger, pinned, picked, me)
