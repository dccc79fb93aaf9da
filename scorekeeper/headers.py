"""Middleware for the headers that every page has."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Back must never show a stale score, nor a shared cache another table's page.
        response.setdefault("Cache-Control", "no-store")
        # A page at a link's address, such as an error, must not pass the secret on.
        if request.path.startswith("/join/"):
            response["Referrer-Policy"] = "no-referrer"
        return response

    return middleware
