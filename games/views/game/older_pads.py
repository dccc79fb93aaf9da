"""The JSON routes of pads that were opened before the pad used htmx, and are still open.

Such a pad delivers its waiting taps here, and is then made to load the page anew.
"""

from functools import partial
from itertools import islice

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.forms.taps import from_json
from games.models import Game
from games.views.game import snapshot, taps
from games.web.access import TableRequest, game_view

_ROUNDS_AHEAD = 25


@game_view
@require_POST
def tap(request: TableRequest, game: Game) -> HttpResponse:
    ledger, answer = taps.take(game, partial(from_json, request.body), request.phone)
    if answer["outcome"] == "binned":
        # With no outcome, the tap goes on waiting.
        return JsonResponse({}, status=409)
    sheet = ledger.sheet
    plan = [
        {"hand": r.hand_size, "order": r.order, "tallies": sheet.rules.regular_tallies(r.number)}
        for r in islice(sheet.all_rounds(), sheet.current.number + _ROUNDS_AHEAD)
    ]
    state = snapshot.take(ledger).for_phone(request, request.table, request.is_keeper)
    # A layout that it does not know makes the pad reload, as soon as no tap is waiting.
    state |= {"layout": None, "plan": plan, "running": sheet.running}
    content = {**answer, "state": state, "html": ""}
    return JsonResponse(content, status=taps.STATUSES[answer["outcome"]])


def poll_reply() -> HttpResponse:
    """A version below the one that it has makes any of those pages reload."""
    return JsonResponse({"state": {"version": -1}})
