"""The forms in a game's menu: seats, settings, details, and whose phone this is."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.forms.details import DetailsForm
from games.forms.seating import SeatingForm
from games.models import Game
from games.registry import KINDS
from games.rules import roster
from games.services import manage
from games.services.ledger import Ledger
from games.web import membership
from games.web.access import TableRequest, game_view, keepers_only
from games.web.pages import (
    form_page,
    page_with_form,
    posted,
    refusal_shown,
    show_advice,
)


@game_view
@keepers_only
@page_with_form
def seating(request: TableRequest, game: Game) -> HttpResponse:
    form = SeatingForm(posted(request), Ledger(game))
    if not form.is_valid():
        return form_page(request, "game/seating.html", form, game=game)
    with refusal_shown(request):
        manage.reseat(
            game,
            form.order(),
            form.cleaned_data["dealer"],
            form.cleaned_data["round"],
            request.phone,
        )
    return redirect(game)


@game_view
@keepers_only
@page_with_form
def settings_page(request: TableRequest, game: Game) -> HttpResponse:
    form = KINDS[game.kind].settings_form(posted(request), game.rules)
    if game.totals_only:
        return redirect(game)
    sheet = Ledger(game).sheet
    form.player_count = len(roster.present(sheet))
    if sheet.first_unbegun > 1:
        form.freeze_scoring(sheet)
    if not form.is_valid():
        return form_page(request, "game/settings.html", form, game=game)
    with refusal_shown(request):
        manage.change_settings(game, form.settings(), request.phone)
        show_advice(request, game)
    return redirect(game)


@game_view
@keepers_only
@page_with_form
def details(request: TableRequest, game: Game) -> HttpResponse:
    form = DetailsForm(posted(request), Ledger(game))
    if not form.is_valid():
        return form_page(request, "game/details.html", form, game=game)
    with refusal_shown(request):
        manage.change_details(game, form.values(), request.phone)
    return redirect(game)


@game_view
@keepers_only
@page_with_form
def whose_phone(request: TableRequest, game: Game) -> HttpResponse:
    seats = game.seats.select_related("player")
    if request.method != "POST":
        me = membership.own_player(request, request.table)
        return render(request, "game/me.html", {"game": game, "seats": seats, "me": me})
    said = request.POST.get("player")
    response = redirect(game)
    player_id = next((seat.player_id for seat in seats if str(seat.player_id) == said), None)
    membership.say_own_player(response, request.table, player_id)
    return response
