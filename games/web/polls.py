"""Answers the commonest request, a poll with no news, before Django starts on it."""

import re
from wsgiref.types import WSGIEnvironment

from django.db import Error, connection
from django.http import parse_cookie

from games.web import membership

_POLL = re.compile(r"/games/([0-9a-f]+)/poll/")
_QUERY = """
    SELECT game.version, owner.slug, owner.keeper_secret, owner.watcher_secret
    FROM games_game game JOIN games_table owner ON owner.id = game.table_id
    WHERE game.slug = %s
"""


def is_unchanged_poll(environ: WSGIEnvironment) -> bool:
    """Whether a member asks for the version that a game has. Faults are left to the view."""
    poll = environ["REQUEST_METHOD"] == "GET" and _POLL.fullmatch(environ["PATH_INFO"])
    if not poll:
        return False
    # If the connection is dead, the view gets a new one; a query to test it first would be wasted.
    connection.health_check_done = True
    try:
        with connection.cursor() as cursor:
            cursor.execute(_QUERY, [poll[1]])
            rows = cursor.fetchall()
    except Error:
        connection.close()
        return False
    if not rows or environ.get("QUERY_STRING") != f"version={rows[0][0]}":
        return False
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    return membership.role_by_links(cookies, *rows[0][1:]) is not None
