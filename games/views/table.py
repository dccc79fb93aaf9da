"""A table's lists of games, and its settings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.poker import ReadingsForm
from games.forms.table import TableNameForm
from games.models import GameQuerySet
from games.play import tables
from games.rules.poker.night import Poker
from games.views import membership
from games.views.access import TableRequest, keepers_only, table_view
from games.views.pages import form_page, page_with_form, posted

GAMES_A_PAGE = 20


@table_view
@require_safe
def history(request: TableRequest) -> HttpResponse:
    return _list(request, "tables/history.html", request.table.games.kept())


@table_view
@keepers_only
@require_safe
def bin_page(request: TableRequest) -> HttpResponse:
    return _list(request, "tables/bin.html", request.table.games.binned())


@table_view
@page_with_form
def settings_page(request: TableRequest) -> HttpResponse:
    table = request.table
    form = TableNameForm(posted(request), initial={"name": table.name})
    if form.is_valid():
        tables.rename(table, form.cleaned_data["name"])
        messages.success(request, _("The table is renamed."))
        return redirect(table)
    others = [other for other in membership.tables(request) if other != table]
    return form_page(request, "tables/settings.html", form, others=others)


@table_view
@keepers_only
@page_with_form
def poker_settings(request: TableRequest) -> HttpResponse:
    table = request.table
    form = ReadingsForm(posted(request), table.settings.get(Poker.kind, {}))
    if not form.is_valid():
        return form_page(request, "tables/poker.html", form)
    tables.keep_settings(table, Poker.kind, form.settings())
    messages.success(request, _("Saved, for the judge and for the next poker night."))
    return redirect(table)


def _list(request: TableRequest, template: str, games: GameQuerySet) -> HttpResponse:
    page = Paginator(games.for_listing(), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, template, {"page": page})
