"""Why a change was not stored."""

from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Change
from games.rules.cells import Cell
from games.rules.errors import RuleError
from games.services.ledger import Ledger
from games.services.record import Conflict
from games.text.changes import cell_name, lines, value_name

_REASONS = {
    "binned": _("This game is in the bin. Restore it first."),
    "chips_do_not_cancel": _("Chips won and lost must add up to 0, but these add up to {sum}."),
    "cloud_before_bid": _("The Cloud moves a bid, so the bid has to be in first."),
    "cloud_below_zero": _("The Cloud cannot move a bid below 0."),
    "game_moved_on": _("The game has moved on meanwhile. Nothing was changed; look again."),
    "hand_size": _("A hand has 1 to {largest} cards."),
    "hidden_and_limited": _(
        "A dealer who cannot see the bids cannot keep them from adding up. Pick one of the two."
    ),
    "never_uneven": _("The largest hand has {largest} cards, so this would never apply."),
    "not_in_round": _(
        "One of these players is not in round {round}, because the seats were changed. "
        "If they did play it, undo that change. Then enter this again."
    ),
    "would_end": _("That would leave no round to play. To stop here, use End early."),
    "no_rematch": _("A new game cannot have this number of players."),
    "no_round_to_come": _("No round is still to come in which the players could change."),
    "no_sizes": _("Enter the hand sizes, such as 1-10, 9-1."),
    "no_tournament": _("There is no tournament for {players} players. Pick other hand sizes."),
    "plays_already": _("That player has a seat already. Add an initial to tell two apart."),
    "starts_over_limit": _("That is over the limit of {limit}, and would end the game."),
    "table_full": _("This game is for {most} players at most. Somebody has to leave first."),
    "table_too_small": _("This game needs {fewest} players. Let somebody join first, or end it."),
    "too_many_changes": _("This game has had {most} changes, which is the most. Start a new one."),
    "too_many_games": _("A table can have {most} games. Start a new table."),
    "too_many_players": _("A table can have {most} players. Merge some, or start a new table."),
    "too_many_rounds": _("A game has {most} rounds at most."),
    "too_many_seats": _("A game can have {most} players in all, with those who left."),
    "two_limits": _("Uneven bids already bind every dealer. Pick them or the Canadian rule."),
    "unreadable_sizes": _("“{part}” is not a hand size. Write them like 1-10, 9-1 or 15 15 15."),
    "negative_hands_won": _("Hands won cannot be below zero. For chips, switch them on below."),
    "negative_total": _("No total can be below zero in this game."),
    "malformed": _("That entry could not be read."),
    "no_such_cell": _("This game has no such cell."),
    "no_such_round": _("This game has no round {round} to enter."),
    "no_such_trump": _("That is not a trump."),
    "out_of_range": _("Enter a whole number from 0 to {highest}."),
    "stale_undo": _("Nothing was undone, because the game has changed since."),
    "stale_redo": _("Nothing was redone, because the game has changed since."),
}
_CLASH = _("{cell} is now {stored}; you entered {wanted}.")
_SECRET_CLASH = _("{cell} has been entered on another phone, and is hidden.")


def reason(error: RuleError) -> str:
    return _REASONS[error.code].format(**error.details)


def clashes(ledger: Ledger, conflict: Conflict) -> str:
    if won := [edit for edit in conflict.retry if edit.cell.field == "won"]:
        stored = _names(ledger, [edit.cell for edit in won if edit.old])
        wanted = _names(ledger, [edit.cell for edit in won if edit.new])
        if stored != wanted:
            text = gettext("Round {round} is now won by {stored}; you entered {wanted}.")
            return text.format(round=won[0].cell.round, stored=stored, wanted=wanted)
    return " ".join(
        (_SECRET_CLASH if ledger.sheet.is_secret(cell) else _CLASH).format(
            cell=cell_name(ledger, cell),
            stored=value_name(ledger, cell, stored),
            wanted=value_name(ledger, cell, wanted),
        )
        for cell, stored, wanted in conflict.clashes
    )


def undo_question(ledger: Ledger, change: Change) -> str:
    text = gettext("The last entry came from another phone. {entry}. Undo it?")
    return text.format(entry="; ".join(lines(ledger, change)))


def _names(ledger: Ledger, cells: list[Cell]) -> str:
    names = [ledger.name(cell.seat) for cell in cells if cell.seat]
    return get_text_list([*names], gettext("and")) or gettext("nobody")
