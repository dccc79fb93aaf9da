"""What can be done to a whole game: ending, reopening, undo, a rematch and the bin."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms import taps
from games.models import Game
from games.rules.errors import RuleError
from games.rules.sheet import Ending
from games.services import manage, record, start
from games.services.ledger import Ledger
from games.text import changes
from games.views.game import sync
from games.web.access import TableRequest, game_view, keepers_only
from games.web.pages import (
    ask_before_undo,
    game_context,
    page_with_form,
    refusal_shown,
)

_RETURN_PAGES = {"sheet", "log"}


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
