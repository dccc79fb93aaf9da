from games.play.ledger import Ledger
from games.rules.cells import Cell
from games.views.pads.base import Pad
from games.views.pads.crazy_wizards import CrazyWizardsPad
from games.views.pads.poker import PokerPad
from games.views.pads.wizard import WizardPad

_PADS: dict[str, type[Pad]] = {
    "wizard": WizardPad,
    "crazy-wizards": CrazyWizardsPad,
    "poker": PokerPad,
}


def pad_for(
    ledger: Ledger, pinned: int | None = None, picked: Cell | None = None, me: int | None = None
) -> Pad:
    return _PADS[ledger.game.kind](ledger, pinned, picked, me)
