"""The first page: running games, and starting a new one."""

from itertools import chain, count

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.forms.new_game import NewGameForm
from games.models import Role, Table
from games.rules import names
from games.services.limits import NEW_TABLES
from games.services.start import start_game
from games.views.table import live
from games.web import membership
from games.web.access import TableRequest, as_member, table_view
from games.web.pages import form_page, page_with_form, posted, refusal_shown, show_advice
from games.web.visitors import address_of

RUNNING_SHOWN = 5


@page_with_form
def first_page(request: HttpRequest) -> HttpResponseBase:
    if tables := membership.tables(request):
        return as_member(request, tables[0], _table_page)
    return new_table(request)


@page_with_form
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(posted(request), {})
    if not form.is_valid():
        return form_page(request, "table/home.html", form, another=bool(membership.tables(request)))
    NEW_TABLES.check(address_of(request))
    NEW_TABLES.use(address_of(request))
    name = _("{name}’s table").format(name=form.game()["player_names"][0])
    taken = {names.key(table.shown_name) for table in membership.tables(request)}
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    table = Table(name=next(free for free in numbered if names.key(free) not in taken))
    response = _start(request, table, form)
    membership.admit(request, response, table, Role.KEEPER)
    return response


def _table_page(request: TableRequest) -> HttpResponse:
    if moved_on := live.move_on(request):
        return moved_on
    table = request.table
    form = NewGameForm(posted(request), table.settings)
    if form.is_valid():
        with refusal_shown(request):
            return _start(request, table, form)
    # Before the games are read, so that a change in between is not missed.
    followed = {"version": live.version(table), "newest": live.newest_game(table)}
    running = list(table.games.running().for_listing()[: RUNNING_SHOWN + 1])
    context = {
        "running": running[:RUNNING_SHOWN],
        "more_running": len(running) > RUNNING_SHOWN,
        "last_game": None if running else table.games.over().for_listing().first(),
        "players": table.players.offered(),
    }
    return form_page(request, "table/home.html", form, **context, **followed)


def _start(request: HttpRequest, table: Table, form: NewGameForm) -> HttpResponse:
    game = start_game(table, **form.game())
    show_advice(request, game)
    return redirect(game)


table_page = table_view(page_with_form(_table_page))
