"""How a game stands, in a line."""

from collections.abc import Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.registry import KINDS
from games.rules.sheet import Status


def winners(names: Sequence[str]) -> str:
    if not names:
        return _("No winner")
    text = ngettext("{names} wins", "{names} win", len(names))
    return text.format(names=get_text_list(list(names), _("and")))


def progress(game: Game) -> str:
    if game.status == Status.ABANDONED:
        return _("Ended early, does not count")
    if game.status == Status.ENDED_EARLY:
        return _("Ended early, totals only") if game.totals_only else _("Ended early")
    if game.status == Status.FINISHED:
        return _("Totals only") if game.totals_only else _("Finished")
    if rounds := KINDS[game.kind].rules.from_json(game.rules).length.rounds:
        return _("Round {round} of {rounds}").format(round=game.current_round, rounds=rounds)
    return _("Round {round}").format(round=game.current_round)
