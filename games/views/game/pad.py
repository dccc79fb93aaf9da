"""A game's own address: the pad while it runs, the result afterwards."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.forms import taps
from games.models import Game
from games.registry import KINDS
from games.rules.errors import RuleError
from games.services.ledger import Ledger
from games.services.record import Conflict, OtherPhonesChange
from games.text import problems
from games.text.game import text_for
from games.views.game import snapshot, sync
from games.views.game.result import result_page
from games.views.stats import chart
from games.web import membership
from games.web.access import TableRequest, game_view, keepers_only
from games.web.errors import error_page
from games.web.pages import ask_before_undo, game_context, page_with_form


@game_view
@page_with_form
def game_page(request: TableRequest, game: Game) -> HttpResponse:
    return _page(request, game, pinned=None)


@game_view
@keepers_only
@page_with_form
def round_page(request: TableRequest, game: Game, number: int) -> HttpResponse:
    """The pad, held on one round to correct it."""
    if game.totals_only or not 1 <= number <= game.current_round:
        text = problems.reason(RuleError("no_such_round", round=number))
        return error_page(request, 404, _("No such round"), text, game.get_absolute_url())
    return _page(request, game, pinned=number)


def _page(request: TableRequest, game: Game, pinned: int | None) -> HttpResponse:
    error = ""
    try:
        if request.method == "POST" and not (error := _record_plain_form(request, game)):
            return redirect(request.path)
    except OtherPhonesChange as others:
        return ask_before_undo(request, Ledger(game), others.change)
    ledger = Ledger(game)
    if game.binned_at or not (ledger.sheet.running or pinned):
        return result_page(request, ledger, error)
    return _pad_page(request, ledger, pinned, error)


def _pad_page(
    request: TableRequest, ledger: Ledger, pinned: int | None, error: str
) -> HttpResponse:
    me = membership.own_player(request, request.table) if request.is_keeper else None
    pad = KINDS[ledger.game.kind].pad(
        ledger, pinned, taps.picked_cell(request.POST or request.GET), me
    )
    context = game_context(request, ledger) | {
        "pad": pad,
        "state": snapshot.state(pad).for_phone(request.phone),
        "error": error,
        "chart": None if request.is_keeper else chart.running_totals(ledger),
    }
    template = KINDS[ledger.game.kind].template("pad")
    return render(request, template, context, status=422 if error else 200)


def _record_plain_form(request: TableRequest, game: Game) -> str:
    """A tap from a browser with no script. Returns why it was not stored, if it was not."""
    try:
        sync.record(game, taps.from_form(request.POST), request.phone)
    except RuleError as error:
        return problems.reason(error)
    except Conflict as conflict:
        return text_for(Ledger(game)).clash(conflict)
    return ""
