"""The WSGI application: Django, behind a quick answer to unchanged polls."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.template.loader import get_template
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
_django = get_wsgi_application()

from games.web.polls import is_unchanged_poll  # noqa: E402 - it needs the models loaded


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if is_unchanged_poll(environ):
        start_response("204 No Content", [("Cache-Control", "no-store")])
        return []
    response = _django(environ, start_response)
    if not isinstance(response, HttpResponse):
        return response
    # Granian sends a list in one go, and takes much longer over anything else.
    with closing(response):
        return [response.content]


def _warm_up() -> None:
    """Load the views and compile the templates now, so that the first visitor does not wait."""
    reverse("first-page")
    folder = Path(settings.ASSETS_DIR, "templates")
    for path in folder.rglob("*.html"):
        get_template(path.relative_to(folder).as_posix())


_warm_up()
