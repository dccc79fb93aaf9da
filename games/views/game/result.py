"""A game that is over, or in the bin."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve

from games.rules.cells import ENDED
from games.services.ledger import Ledger
from games.text import participation, results
from games.text.game import text_for
from games.text.labels import number
from games.views.game.context import game_context
from games.views.stats import chart, figures
from games.web.access import TableRequest
from games.web.pages import own_referrer

_LISTS = {"history", "bin", "stats", "records", "player"}


def result_page(request: TableRequest, ledger: Ledger, error: str) -> HttpResponse:
    if error:
        messages.error(request, error)
    sheet = ledger.sheet
    after = figures.aftermath(ledger.game)
    seats = [ledger.seats[number] for number in sheet.ranking()]
    text = text_for(ledger)
    adjustments = [note for round_ in sheet.rounds for _, note in text.adjustment_notes(round_)]
    context = game_context(request, ledger) | {
        "back": _list_come_from(request) or request.table,
        "records": after.get("records"),
        "verdict": results.winners([ledger.name(seat) for seat in sheet.leaders]),
        "standings": [
            (seat, after.get("ratings", {}).get(seat.player_id) if seat.place else None)
            for seat in seats
        ],
        "notes": [*participation.notes(ledger), *adjustments],
        "replaced_result": _replaced_result(ledger),
        "chart": chart.running_totals(ledger),
    }
    return render(request, "game/result.html", context, status=422 if error else 200)


def _replaced_result(ledger: Ledger) -> str:
    """The totals as the game ended on them, if taps that arrived later have changed them."""
    changes = ledger.game.changes
    # A game that has been reopened and ended again has a new result.
    ended = changes.filter(edits_json__0__0=str(ENDED), replaced_result__isnull=True)
    since = ended.aggregate(last=Max("version", default=0))["last"]
    late = changes.filter(replaced_result__isnull=False, version__gt=since)
    if not (first := late.order_by("version").first()):
        return ""
    totals = first.replaced_result or []
    if dict(totals) == {seat: ledger.sheet.totals.get(seat) for seat, _ in totals}:
        return ""
    return ", ".join(f"{ledger.name(seat)} {number(total or 0)}" for seat, total in totals)


def _list_come_from(request: TableRequest) -> str:
    referrer = own_referrer(request)
    try:
        return referrer if resolve(urlsplit(referrer).path).url_name in _LISTS else ""
    except Resolver404:
        return ""
