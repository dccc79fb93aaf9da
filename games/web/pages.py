"""What the views have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from games.models import Change, Game
from games.registry import KINDS
from games.rules.errors import RuleError
from games.services.ledger import Ledger
from games.text import problems
from games.text.game import text_for
from games.web.access import TableRequest
from scorekeeper import addresses

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest, template: str, form: forms.Form, **context: object
) -> HttpResponse:
    """A form that is new, or was sent and has errors."""
    return render(request, template, context | {"form": form}, status=422 if form.is_bound else 200)


def game_context(request: TableRequest, ledger: Ledger) -> dict[str, object]:
    """What the bar and the menu of a game's pages need."""
    game = ledger.game
    can_edit = request.is_keeper and not game.binned_at
    steps = {stack.value: game.steps(stack).first() for stack in Change.Stack if can_edit}
    rematch = None if ledger.sheet.running else game.running_rematch()
    return standing_context(ledger) | {"can_edit": can_edit, "steps": steps, "rematch": rematch}


def standing_context(ledger: Ledger) -> dict[str, object]:
    sheet = ledger.sheet
    ranking = [(ledger.name(seat), sheet.totals.get(seat, 0)) for seat in sheet.ranking()]
    return {"game": ledger.game, "sheet": sheet, "text": text_for(ledger), "ranking": ranking}


def ask_before_undo(request: TableRequest, ledger: Ledger, change: Change) -> HttpResponse:
    context = {"game": ledger.game, "question": problems.undo_question(ledger, change)}
    return render(request, "game/undo_theirs.html", context)


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        messages.error(request, problems.reason(error))


def show_advice(request: HttpRequest, game: Game) -> None:
    """Show what the kind of game has to say about settings or seats that were just changed."""
    game.refresh_from_db()
    if advice := KINDS[game.kind].settings_form.advice(Ledger(game).sheet):
        messages.info(request, advice)


def origin_for_phones(request: HttpRequest) -> str:
    return addresses.origin_for_phones(f"{request.scheme}://{request.get_host()}")


def back_url(request: HttpRequest) -> str:
    """Where Back leads from a page that is open to all: its game, or the first page."""
    slug = request.GET.get("game", "")
    return reverse("game", args=[slug]) if slug.isascii() and slug.isalnum() else "/"


def own_referrer(request: HttpRequest) -> str:
    """The page of this site that the visitor came from, if any."""
    referrer = request.headers.get("Referer", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else ""
