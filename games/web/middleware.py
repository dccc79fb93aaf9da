"""Middleware that gives a page to what would else be a bare status or a 500."""

import logging
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.importing.limits import MAX_BYTES, MEGABYTE
from games.services.limits import LimitReached
from games.web import errors

# A file comes with the rest of its form.
MAX_UPLOAD_BYTES = MAX_BYTES + MEGABYTE
_UPLOADS = {"import", "import-to-new-table"}
logger = logging.getLogger(__name__)


class ErrorPagesMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        """Refuse a request that is too large, before any of it is read."""
        length = request.META.get("CONTENT_LENGTH", "")
        upload = request.resolver_match and request.resolver_match.url_name in _UPLOADS
        if length.isdecimal() and int(length[:20]) > (MAX_UPLOAD_BYTES if upload else MEGABYTE):
            return errors.too_large(request, MAX_BYTES // MEGABYTE if upload else 1)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            return errors.too_often(request, error)
        if isinstance(error, ObjectDoesNotExist):
            # It was deleted while this request was on its way.
            return errors.not_found(request, error)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", " ".join(str(error).split()))
            return errors.database_away(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        page = errors.wrong_method(request)
        page["Allow"] = response["Allow"]
        return page
