"""What a game's menu leads to."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms import taps
from games.forms.details import DetailsForm
from games.forms.seating import SeatingForm
from games.models import Game
from games.registry import KINDS
from games.rules import roster
from games.rules.errors import RuleError
from games.rules.sheet import Ending
from games.services import manage, record, start
from games.services.ledger import Ledger
from games.text import changes
from games.views.game import sync
from games.web import membership
from games.web.access import TableRequest, game_view, keepers_only
from games.web.pages import (
    ask_before_undo,
    form_page,
    game_context,
    page_with_form,
    posted,
    refusal_shown,
    show_advice,
)

_RETURN_PAGES = {"sheet", "log"}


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


@game_view
@keepers_only
@page_with_form
def end(request: TableRequest, game: Game) -> HttpResponse:
    ledger = Ledger(game)
    if not ledger.sheet.running:
        return redirect(game)
    ending = request.POST.get("ending", "")
    if ending not in list(Ending):
        return render(request, "game/end.html", game_context(request, ledger))
    with refusal_shown(request):
        manage.end_early(game, Ending(ending), request.phone)
    return redirect(game)


@game_view
@require_POST
def reopen(request: TableRequest, game: Game) -> HttpResponse:
    with refusal_shown(request):
        manage.reopen(game, request.phone)
    return redirect(game)


@game_view
@require_POST
def step(request: TableRequest, game: Game) -> HttpResponse:
    """Undo or redo, from a page other than the pad."""
    with refusal_shown(request):
        sent = taps.from_form(request.POST)
        if not sent.stack:
            raise RuleError("malformed")
        try:
            ledger = sync.record(game, sent, request.phone)
        except record.OtherPhonesChange as others:
            return ask_before_undo(request, Ledger(game), others.change)
        if ledger.written:
            messages.success(request, changes.summary(ledger, ledger.written))
    page = request.POST.get("page", "")
    return redirect(page if page in _RETURN_PAGES else "game", game.slug)


@game_view
@require_POST
def rematch(request: TableRequest, game: Game) -> HttpResponse:
    with refusal_shown(request):
        game = start.rematch(game)
    return redirect(game)


@game_view
@require_POST
def move_to_bin(request: TableRequest, game: Game) -> HttpResponse:
    manage.set_binned(game, True)
    return redirect(game)


@game_view
@require_POST
def restore(request: TableRequest, game: Game) -> HttpResponse:
    manage.set_binned(game, False)
    messages.success(request, _("The game is restored."))
    return redirect(game)
