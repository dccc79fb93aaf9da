"""Refusing a request that is too large, before any of it is read."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.transfer.limits import MEGABYTE, MOST_BYTES
from games.views.errors import error_page

_UPLOADS = {"import", "import-to-new-table"}


class RequestSizeLimit(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal():
            return None
        upload = request.resolver_match and request.resolver_match.url_name in _UPLOADS
        most = MOST_BYTES if upload else MEGABYTE
        # A file comes with the rest of its form.
        if int(length[:20]) <= most + (MEGABYTE if upload else 0):
            return None
        text = _("That is larger than {most} MB. Nothing was changed.")
        return error_page(request, 413, _("Too large"), text.format(most=most // MEGABYTE))
