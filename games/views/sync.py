"""What the pad's script talks to: it sends taps and polls for other phones' changes."""

import json
import zlib
from itertools import islice

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.forms import taps
from games.models import Change, Game
from games.play import record as play
from games.play.ledger import Ledger
from games.rules.cells import RULES
from games.rules.errors import RuleError
from games.views.access import TableRequest, game_view
from games.views.pads import pad_for
from games.words import changes, problems

# What a phone can do before it has to hear from the server again.
STEPS_BACK = 15
ROUNDS_AHEAD = 25


@game_view
@require_POST
def tap(request: TableRequest, game: Game) -> HttpResponse:
    """Every answer with an `outcome` is definite, and takes the tap out of the phone's queue."""
    sent = taps.Tap()
    try:
        sent = taps.from_script(request.body)
        ledger = record(game, sent)
    except RuleError as error:
        ledger = Ledger(game)
        message = " ".join([*_entered(ledger, sent, error), problems.reason(error)])
        return _reply(request, ledger, 422, outcome="refused", message=message)
    except play.Conflict as conflict:
        game.refresh_from_db()
        ledger = Ledger(game)
        message = problems.clashes(ledger, conflict)
        retry = [edit.to_json() for edit in conflict.retry]
        return _reply(request, ledger, 409, outcome="conflict", message=message, retry=retry)
    # An undo may reach back to a round that is not on screen, so it says what it did.
    step = sent.stack and game.changes.get(uid=sent.uid)
    message = changes.summary(ledger, step) if step else ""
    return _reply(request, ledger, 200, outcome="stored", message=message)


@game_view
@require_safe
def poll(request: TableRequest, game: Game) -> HttpResponse:
    if request.GET.get("version") == str(game.version):
        return HttpResponse(status=204)
    return _reply(request, Ledger(game), 200)


@require_safe
@ensure_csrf_cookie
def token(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def record(game: Game, sent: taps.Tap) -> Ledger:
    if sent.stack:
        return play.step(game, sent.stack, sent.target, sent.uid)
    return play.enter(game, sent.edits, sent.uid)


def state(ledger: Ledger) -> dict[str, object]:
    """All that the script needs to go on by itself: the cells, the plan and the steps of undo."""
    game, sheet = ledger.game, ledger.sheet
    rounds = islice(sheet.all_rounds(), sheet.current.number + ROUNDS_AHEAD)
    seats = [(number, ledger.name(number)) for number in ledger.seats]
    layout = json.dumps([seats, ledger.cells[RULES], bool(game.binned_at)])
    return {
        "version": game.version,
        "running": sheet.running,
        # What the page is built around: when this changes, the script loads the page anew.
        "layout": zlib.crc32(layout.encode()),
        "cells": {str(cell): value for cell, value in ledger.cells.items() if cell.round},
        "plan": [
            {
                "hand": r.hand_size,
                "order": r.order,
                "tallies": sheet.rules.regular_tallies(r.number),
            }
            for r in rounds
        ],
        **{stack.value: _steps(game, stack) for stack in Change.Stack},
    }


def _steps(game: Game, stack: Change.Stack) -> list[dict[str, object]]:
    return [{"id": c.uid, "edits": c.edits_json} for c in play.top_of(game, stack, STEPS_BACK)]


def _entered(ledger: Ledger, sent: taps.Tap, error: RuleError) -> list[str]:
    """What a refused tap held, so that it can be entered again."""
    if error.code != "binned":
        return []
    return [f"{line}." for edit in sent.edits for line in changes.edit_lines(ledger, edit)]


def _reply(request: TableRequest, ledger: Ledger, status: int, **answer: object) -> HttpResponse:
    context = {"pad": pad_for(ledger), "game": ledger.game, "sheet": ledger.sheet}
    html = render_to_string("games/pad/updates.html", context | {"can_edit": request.is_keeper})
    return JsonResponse(answer | {"state": state(ledger), "html": html}, status=status)
