"""A table's lists of games, and adding a past one."""

from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.forms.filters import HistoryFilter
from games.forms.past_game import PastGameForm
from games.models import Game, GameQuerySet
from games.services import past, tables
from games.web.access import TableRequest, keepers_only, table_view
from games.web.pages import form_page, page_with_form, posted, refusal_shown, show_advice

GAMES_A_PAGE = 24


@table_view
@require_safe
def history(request: TableRequest) -> HttpResponse:
    form = HistoryFilter(request.GET, request.table)
    page = _page(request, form.narrow(request.table.games.kept()))
    return render(request, "table/history.html", {"page": page, "form": form})


@table_view
@keepers_only
@require_safe
def bin_page(request: TableRequest) -> HttpResponse:
    return render(request, "table/bin.html", {"page": _page(request, request.table.games.binned())})


@table_view
@keepers_only
@page_with_form
def add_past_game(request: TableRequest) -> HttpResponse:
    table = request.table
    form = PastGameForm(posted(request), table.settings)
    if form.is_valid():
        time_zone = table.time_zone or form.cleaned_data["time_zone"]
        tables.adopt_time_zone(table, time_zone)
        with refusal_shown(request), timezone.override(time_zone or None):
            (game,) = past.add_games(table, [form.past_game()])
            show_advice(request, game)
            return redirect(game)
    return form_page(request, "table/past_game.html", form, players=table.players.offered())


def _page(request: TableRequest, games: GameQuerySet) -> "Page[Game]":
    return Paginator(games.for_listing(), GAMES_A_PAGE).get_page(request.GET.get("page"))
