"""What a phone is told about a game: all that its script needs to go on by itself."""

import json
import zlib
from collections.abc import Mapping
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.kinds.pad import Pad
from games.models import Change, Game
from games.registry import KINDS
from games.rules.cells import PARTICIPATION, RULES
from games.services.ledger import Ledger
from games.views.stats import chart
from games.web.pages import standing_context

# What a phone can do before it has to hear from the server again.
STEPS_BACK = 15
ROUNDS_AHEAD = 25
# Long enough for a table's other phones to poll; short, as a restored database reuses versions.
_SECONDS_KEPT = 3


class State(NamedTuple):
    shared: dict[str, object]
    steps: dict[str, list[tuple[str, Any, str]]]

    def for_phone(self, phone: str) -> dict[str, object]:
        return self.shared | {
            stack: [{"id": uid, "edits": edits, "theirs": by != phone} for uid, edits, by in steps]
            for stack, steps in self.steps.items()
        }


class Snapshot(NamedTuple):
    state: State
    html: str

    def reply(
        self, phone: str, answer: Mapping[str, Any] | None = None, status: int = 200
    ) -> JsonResponse:
        content = {**(answer or {}), "state": self.state.for_phone(phone), "html": self.html}
        return JsonResponse(content, status=status)


def state(pad: Pad) -> State:
    ledger, game, sheet = pad.ledger, pad.ledger.game, pad.sheet
    rounds = islice(sheet.all_rounds(), sheet.current.number + ROUNDS_AHEAD)
    seats = [(number, ledger.name(number)) for number in ledger.seats]
    layout = [seats, ledger.cells[RULES], ledger.cells.get(PARTICIPATION), bool(game.binned_at)]
    shared = {
        "version": game.version,
        "running": sheet.running,
        # What the page is built around: when this changes, the script loads the page anew.
        "layout": zlib.crc32(json.dumps(layout, sort_keys=True).encode()),
        "cells": {str(cell): value for cell, value in ledger.cells.items() if cell.round},
        "plan": [pad.plan(round_) for round_ in rounds],
    }
    steps = {s.value: game.steps(s).values_list("uid", "edits_json", "phone") for s in Change.Stack}
    return State(shared, {stack: list(own[:STEPS_BACK]) for stack, own in steps.items()})


def of(ledger: Ledger, for_keeper: bool) -> Snapshot:
    """It is also kept in this process, for the other phones, which ask within a second."""
    pad = KINDS[ledger.game.kind].pad(ledger, None, None, None)
    own, look = state(pad), _look(ledger)
    cache.set(_state_key(ledger.game), (own, look), _SECONDS_KEPT)
    if (html := cache.get(_html_key(look, for_keeper))) is None:
        context = standing_context(ledger) | {"pad": pad, "can_edit": for_keeper}
        context["chart"] = None if for_keeper else chart.running_totals(ledger)
        html = render_to_string("game/pad/updates.html", context)
        cache.set(_html_key(look, for_keeper), html)
    return Snapshot(own, html)


def kept(game: Game, for_keeper: bool) -> Snapshot | None:
    own, look = cache.get(_state_key(game), (None, ""))
    html = own and cache.get(_html_key(look, for_keeper))
    return Snapshot(own, html) if html else None


def _look(ledger: Ledger) -> str:
    """Differs whenever updates.html would. Most taps change nothing of it: a round has to count."""
    game, sheet = ledger.game, ledger.sheet
    shown = [
        (game.slug, game.status, game.current_round, game.rules, sheet.seats, sheet.totals),
        [ledger.name(seat) for seat in ledger.seats],
        [(round_.number, round_.scores) for round_ in sheet.counted],
        [round_.number for round_ in (*sheet.flagged, sheet.current)],
    ]
    return sha256(repr(shown).encode()).hexdigest()


def _state_key(game: Game) -> str:
    return f"state:{game.slug}:{game.version}"


def _html_key(look: str, for_keeper: bool) -> str:
    return f"html:{look}:{for_keeper}:{get_language()}"
