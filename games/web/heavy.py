"""Heavy work stands aside: the production server answers such a request in another process."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.models import Job, Table
from games.services import progress
from games.web import errors
from games.web.access import View

SHARES_WITH_TAPS = "scorekeeper.shares_with_taps"
"""The key in a request's ASGI scope that says that its process also takes taps."""
NO_ROOM = "scorekeeper.no_room"
"""The key that says that the request was set aside, and could not be answered there."""
# Up to here, a page that goes through all of a table's games takes about a tenth of a second.
LONG_HISTORY = 1200
_JOB = re.compile("[0-9a-f]{24}")


class SetAside(HttpResponse):
    """Has the server ask again in another process. A table's requests take their turns."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__()
        self.queue: str = request.table.slug if hasattr(request, "table") else "visitors"


def has_long_history(table: Table) -> bool:
    return table.games.all()[LONG_HISTORY:].exists()


def heavy(when: Callable[[Any], bool]) -> Callable[[View], View]:
    """Mark a view as heavy `when` its request is of some kind. Put it below the view's guard.

    A page that wants to show the progress adds `job` to the address, with a key that it has made.
    """

    def mark(view: View) -> View:
        @wraps(view)
        def marked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            scope, key = getattr(request, "scope", {}), request.GET.get("job", "")
            job = Job(key=key) if _JOB.fullmatch(key) else None
            if NO_ROOM in scope:
                if job:
                    job.step = Job.Step.REFUSED
                    progress.store(job)
                return errors.busy(request)
            if SHARES_WITH_TAPS in scope and when(request):
                return SetAside(request)
            with progress.watched(job, progress.store) if job else nullcontext():
                return view(request, **arguments)

        return marked

    return mark


always_heavy = heavy(lambda _: True)
heavy_to_post = heavy(lambda request: request.method == "POST")
heavy_with_long_history = heavy(lambda request: has_long_history(request.table))
