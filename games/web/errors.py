"""The error pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.services.limits import NEW_DUELS, NEW_TABLES, LimitReached
from games.text.progress import too_busy
from games.web.access import NotInTable, TableDeleted
from scorekeeper.headers import page_headers


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The server could not read that request. Nothing was changed.")
    return error_page(request, 400, _("That did not work"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("This phone came in by the watch link. To change things, scan the keep-score code.")
    return _not_admitted(error_page(request, 403, _("You are watching"), text))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _(
        "The page was out of date, or this browser blocks cookies. Nothing was changed. "
        "Go back, reload and try again."
    )
    response = error_page(request, 403, _("Please try again"), text)
    response["X-Stale-Token"] = "1"
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TableDeleted):
        text = _("Somebody has deleted this table, with all its games.")
        return _not_admitted(error_page(request, 404, _("The table was deleted"), text), "deleted")
    if isinstance(exception, NotInTable):
        text = _("The table does not have this, or no longer. It may have been merged or undone.")
        return error_page(request, 404, _("Not here"), text)
    # One page for what is not there and what is not yours, so that it gives nothing away.
    text = _(
        "This page does not exist, was deleted with its table, "
        "or belongs to a table that this phone has not joined. "
        "Ask someone at the table to show its code, under Invite, and scan it with your camera."
    )
    return _not_admitted(error_page(request, 404, _("Scan the table’s code"), text))


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("The server ran into an error. What was saved before is safe. Please try again.")
    return error_page(request, 500, _("Something went wrong"), text)


def wrong_method(request: HttpRequest) -> HttpResponse:
    text = _("This address cannot be used that way. Nothing was changed.")
    return error_page(request, 405, _("That did not work"), text)


def too_large(request: HttpRequest, megabytes: int) -> HttpResponse:
    text = _("That is larger than {most} MB. Nothing was changed.")
    return error_page(request, 413, _("Too large"), text.format(most=megabytes))


def too_often(request: HttpRequest, error: LimitReached) -> HttpResponse:
    if error.limit == NEW_TABLES:
        cause = _("Too many tables were started from this network.")
    elif error.limit == NEW_DUELS:
        cause = _("Too many duels were dealt from this network.")
    else:
        cause = _("Too many wrong links were opened from this network.")
    minutes = -(-error.seconds // 60)
    advice = ngettext("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
    response = error_page(request, 429, _("Please wait"), f"{cause} {advice.format(count=minutes)}")
    response["Retry-After"] = error.seconds
    return response


def database_away(request: HttpRequest) -> HttpResponse:
    text = _(
        "The server cannot use its database just now, or its disk is full. "
        "What was saved before is safe. Please try again in a moment."
    )
    saving = request.method == "POST"
    return error_page(request, 503, _("Not saved") if saving else _("Please wait"), text)


def busy(request: HttpRequest) -> HttpResponse:
    """The page of a server that is past its capacity. It needs no database and no middleware."""
    with translation.override(translation.get_language_from_request(request)):
        text = too_busy()
        response = page_headers(lambda _r: error_page(request, 503, _("Please wait"), text))(
            request
        )
    response["Retry-After"] = 2
    return response


def error_page(
    request: HttpRequest, status: int, title: str, text: str, back: str = "/"
) -> HttpResponse:
    context = {"title": title, "text": text, "back": back, "status": status}
    return render(request, "error.html", context, status=status)


def _not_admitted(response: HttpResponse, why: str = "locked-out") -> HttpResponse:
    # Lets the script tell this answer from a proxy's or a guest network's error page.
    response["X-Not-Admitted"] = why
    return response
