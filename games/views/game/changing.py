"""The way that every form takes which can move a game's result."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.forms.game.base import GameForm
from games.models import Game
from games.services.ledger import Ledger, locked_with_table
from games.web.access import TableRequest
from games.web.pages import ask_first, asked, form_page, refusal_shown


def change_page(
    request: TableRequest, game: Game, form_class: type[GameForm], template: str, **context: object
) -> HttpResponse:
    """Show a form, or take it. A change that moves the result is first shown before and after."""
    if (sent := asked(request)) is not None:
        return question(request, game, form_class, sent)
    if request.method != "POST":
        return form_page(request, template, form_class(None, Ledger(game)), game=game, **context)
    with refusal_shown(request):
        # The form is read under the lock, so what it was checked against is what it changes.
        with locked_with_table(game, request.phone) as ledger:
            form = form_class(request.POST, ledger)
            if form.is_valid() and form.needs_asking():
                return ask_first(request)
            if form.is_valid():
                form.save()
        if not form.is_valid():
            return form_page(request, template, form, game=game, **context)
        if caveat := form.caveat():
            messages.info(request, caveat)
    return redirect(game)


def question(
    request: TableRequest, game: Game, form_class: type[GameForm], sent: Mapping[str, str]
) -> HttpResponse:
    """The page that shows a change before and after, and sends it again."""
    form = form_class(sent, Ledger(game))
    # Back after the answer: the change has been made.
    if not (form.is_valid() and (comparison := form.comparison()).moves):
        return redirect(game)
    context = {"game": game, "form": form, "sent": sent.items(), "comparison": comparison}
    return render(request, "game/question.html", context)
