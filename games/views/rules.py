"""The rules pages, open to all."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.registry import KINDS, default_key
from games.web.pages import back_url


@require_safe
def rules_page(request: HttpRequest, kind: str = "") -> HttpResponse:
    if not (own := KINDS.get(kind or default_key())):
        raise Http404
    context = {"kind": own.key, "kinds": KINDS, "settings": own.settings_form(None, {})}
    return render(request, own.template("rules"), context | {"back": back_url(request)})
