"""What the pad's script talks to: it sends taps and polls for other phones' changes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.forms import taps
from games.models import Game, Table
from games.rules.cells import Edit
from games.rules.errors import RuleError
from games.services import record as play
from games.services.ledger import Ledger
from games.text import changes, problems
from games.text.game import text_for
from games.views.game import snapshot
from games.web.access import TableRequest, game_view

_STATUSES = {"conflict": 409, "theirs": 409, "refused": 422}


@game_view
@require_POST
def tap(request: TableRequest, game: Game) -> HttpResponse:
    """Every answer with an `outcome` is definite, and takes the tap out of the phone's queue."""
    try:
        sent = taps.from_script(request.body)
    except RuleError as error:
        return _reply(request, Ledger(game), outcome="refused", message=problems.reason(error))
    if answer := play.earlier_answer(game, sent.uid):
        return _reply(request, Ledger(game), **answer)
    ledger, answer = _answer(game, sent, request.phone)
    if sent.uid and not ledger.written:
        play.keep_answer(game, sent.uid, answer)
    return _reply(request, ledger, **answer)


def _answer(game: Game, sent: taps.Tap, phone: str) -> tuple[Ledger, dict[str, Any]]:
    """`retry` is the tap to send if the keeper insists."""
    try:
        ledger = record(game, sent, phone)
    except RuleError as error:
        ledger = _as_it_stands(game)
        message = " ".join([*_entered(ledger, sent), problems.reason(error)])
        return ledger, {"outcome": "refused", "message": message}
    except play.Conflict as conflict:
        ledger = _as_it_stands(game)
        retry: dict[str, Any] = {"action": "edit", "edits": [e.to_json() for e in conflict.retry]}
        message = text_for(ledger).clash(conflict)
        return ledger, {"outcome": "conflict", "message": message, "retry": retry}
    except play.OtherPhonesChange as others:
        ledger = _as_it_stands(game)
        retry = {"action": "undo", "target": sent.target, "sure": True, "edits": []}
        message = problems.undo_question(ledger, others.change)
        return ledger, {"outcome": "theirs", "message": message, "retry": retry}
    # An undo may reach back to a round that is not on screen, so it says what it did.
    message = changes.summary(ledger, ledger.written) if sent.stack and ledger.written else ""
    return ledger, {"outcome": "stored", "message": message}


@game_view
@require_safe
def poll(request: TableRequest, game: Game) -> HttpResponse:
    if request.GET.get("version") == str(game.version):
        return HttpResponse(status=204)
    latest = snapshot.kept(game, request.is_keeper) or snapshot.of(Ledger(game), request.is_keeper)
    return latest.reply(request.phone)


@require_safe
@ensure_csrf_cookie
def token(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Table.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


def record(game: Game, sent: taps.Tap, phone: str) -> Ledger:
    if sent.stack:
        return play.step(game, sent.stack, sent.target, sent.uid, phone, sure=sent.sure)
    return play.enter(game, sent.edits, sent.uid, phone)


def _as_it_stands(game: Game) -> Ledger:
    game.refresh_from_db()
    return Ledger(game)


def _entered(ledger: Ledger, sent: taps.Tap) -> list[str]:
    """The numbers that a refused tap held, so that they can be entered again."""
    return [
        f"{line}."
        for cell, _, value in sent.edits
        if cell.seat in ledger.seats and cell.field in ledger.sheet.rules.fields
        for line in changes.edit_lines(ledger, Edit(cell, None, value))
    ]


def _reply(request: TableRequest, ledger: Ledger, **answer: Any) -> HttpResponse:
    status = _STATUSES.get(answer.get("outcome", ""), 200)
    return snapshot.of(ledger, request.is_keeper).reply(request.phone, answer, status)
