from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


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
    # One page for what is not there and what is not yours, so that it gives nothing away.
    text = _(
        "This page does not exist, or belongs to a table that this phone has not joined. "
        "Ask someone at the table to show its code, under Invite, and scan it with your camera."
    )
    return _not_admitted(error_page(request, 404, _("Scan the table’s code"), text))


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("The server ran into an error. What was saved before is safe. Please try again.")
    return error_page(request, 500, _("Something went wrong"), text)


def error_page(
    request: HttpRequest, status: int, title: str, text: str, back: str = "/"
) -> HttpResponse:
    context = {"title": title, "text": text, "back": back}
    return render(request, "error.html", context, status=status)


def _not_admitted(response: HttpResponse) -> HttpResponse:
    # Lets the script tell this answer from a proxy's or a guest network's error page.
    response["X-Not-Admitted"] = "1"
    return response
