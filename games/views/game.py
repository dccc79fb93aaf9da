"""A game's own address: the pad while it runs, the result afterwards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.forms import taps
from games.models import Game
from games.play.ledger import Ledger
from games.play.record import Conflict, OthersEntry
from games.rules.errors import RuleError
from games.views import chart, membership, stats, sync
from games.views.access import TableRequest, game_view, keepers_only
from games.views.errors import error_page
from games.views.pads import pad_for
from games.views.pages import ask_before_undo, game_context, own_referrer, page_with_form
from games.words import problems, results


@game_view
@page_with_form
def game_page(request: TableRequest, game: Game) -> HttpResponse:
    return _page(request, game, pinned=None)


@game_view
@keepers_only
@page_with_form
def round_page(request: TableRequest, game: Game, number: int) -> HttpResponse:
    """The pad, held on one round to correct it."""
    return _page(request, game, pinned=number)


def _page(request: TableRequest, game: Game, pinned: int | None) -> HttpResponse:
    ledger = Ledger(game)
    if pinned is not None and (game.totals_only or not 1 <= pinned <= ledger.sheet.current.number):
        text = problems.reason(RuleError("no_such_round", round=pinned))
        return error_page(request, 404, _("No such round"), text, game.get_absolute_url())
    error = ""
    try:
        if request.method == "POST" and not (error := _record_plain_form(request, ledger)):
            return redirect(request.path)
    except OthersEntry as others:
        return ask_before_undo(request, ledger, others.change)
    context = game_context(request, ledger)
    status = 422 if error else 200
    if game.binned_at or not (ledger.sheet.running or pinned):
        if error:
            messages.error(request, error)
        came_from = own_referrer(request)
        a_list = request.table.get_absolute_url() in came_from and "/add/" not in came_from
        context["back"] = came_from if a_list else request.table
        return render(request, "games/result.html", context | _result(ledger), status=status)
    me = membership.own_player(request, request.table) if request.is_keeper else None
    pad = pad_for(ledger, pinned, taps.picked_cell(request.POST or request.GET), me)
    context |= {"pad": pad, "state": sync.state(ledger, request.phone), "error": error}
    context["chart"] = None if request.is_keeper else chart.running_totals(ledger)
    return render(request, f"games/{game.kind}/pad.html", context, status=status)


def _record_plain_form(request: TableRequest, ledger: Ledger) -> str:
    """A tap from a browser with no script. Returns why it was not stored, if it was not."""
    try:
        sync.record(ledger.game, taps.from_form(request.POST), request.phone)
    except RuleError as error:
        return problems.reason(error)
    except Conflict as conflict:
        return problems.clashes(ledger, conflict)
    return ""


def _result(ledger: Ledger) -> dict[str, object]:
    sheet = ledger.sheet
    after = stats.aftermath(ledger.game)
    seats = [ledger.seats[number] for number in sheet.ranking()]
    return {
        "records": after.get("records"),
        "verdict": results.winners([ledger.name(seat) for seat in sheet.leaders]),
        "standings": [(seat, after.get("ratings", {}).get(seat.player_id)) for seat in seats],
        "payments": [
            (ledger.name(payer), ledger.name(payee), chips)
            for payer, payee, chips in sheet.rules.payments(sheet.totals)
        ],
        "chart": chart.running_totals(ledger),
    }
