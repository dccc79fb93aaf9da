"""A game that is over, or in the bin."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve

from games.services.ledger import Ledger
from games.text import participation, results
from games.views.stats import chart, figures
from games.web.access import TableRequest
from games.web.pages import game_context, own_referrer

_LISTS = {"history", "bin", "stats", "records", "player"}


def result_page(request: TableRequest, ledger: Ledger, error: str) -> HttpResponse:
    if error:
        messages.error(request, error)
    sheet = ledger.sheet
    after = figures.aftermath(ledger.game)
    seats = [ledger.seats[number] for number in sheet.ranking()]
    context = game_context(request, ledger) | {
        "back": _list_come_from(request) or request.table,
        "records": after.get("records"),
        "verdict": results.winners([ledger.name(seat) for seat in sheet.leaders]),
        "standings": [
            (seat, after.get("ratings", {}).get(seat.player_id) if seat.place else None)
            for seat in seats
        ],
        "notes": participation.notes(ledger),
        "chart": chart.running_totals(ledger),
    }
    return render(request, "game/result.html", context, status=422 if error else 200)


def _list_come_from(request: TableRequest) -> str:
    referrer = own_referrer(request)
    try:
        return referrer if resolve(urlsplit(referrer).path).url_name in _LISTS else ""
    except Resolver404:
        return ""
