"""Middleware that answers the commonest request, a poll with no news, ahead of all the rest."""

import re
from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from games.views import membership

Handler = Callable[[HttpRequest], HttpResponse]

_POLL = re.compile(r"/games/([0-9a-f]+)/poll/")
# Building this with the ORM takes several times as long as running it.
_QUERY = """
    SELECT game.version, owner.slug, owner.keeper_secret, owner.watcher_secret
    FROM games_game game JOIN games_table owner ON owner.id = game.table_id
    WHERE game.slug = %s
"""


def unchanged_polls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.endswith(("/poll/", "/taps/")):
            # The phone tries these again by itself, so a query to test the connection is wasted.
            connection.health_check_done = True
        poll = request.method == "GET" and _POLL.fullmatch(request.path_info)
        if poll and _has_no_news(request, poll[1]):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _has_no_news(request: HttpRequest, game_slug: str) -> bool:
    """Anything else, faults too, is left to the view."""
    try:
        with connection.cursor() as cursor:
            cursor.execute(_QUERY, [game_slug])
            row = cursor.fetchone()
    except Error:
        return False
    if not row or request.META.get("QUERY_STRING") != f"version={row[0]}":
        return False
    return membership.role_by_links(request, *row[1:]) is not None
