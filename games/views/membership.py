"""Which tables a browser belongs to: one signed cookie for each, so it costs no query."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import Role, Table

_PREFIX = "table-"
_LAST_USED = "last-table"
# The longest that browsers allow.
_LIFETIME = timedelta(days=400)


def role_at(request: HttpRequest, table: Table) -> Role | None:
    claim = _cookie(request, table).rpartition(":")[0]
    return next((role for role in Role if claim == _claim(table, role)), None)


def tables(request: HttpRequest) -> list[Table]:
    """The browser's tables, the one last used first."""
    slugs = [name.removeprefix(_PREFIX) for name in request.COOKIES if name.startswith(_PREFIX)]
    found = [t for t in Table.objects.filter(slug__in=slugs).order_by("-id") if role_at(request, t)]
    return sorted(found, key=lambda table: table.slug != request.COOKIES.get(_LAST_USED))


def admit(response: HttpResponse, table: Table, role: Role) -> None:
    options: dict[str, Any] = {
        "max_age": _LIFETIME,
        "secure": settings.SECURE_COOKIES,
        "httponly": True,
        "samesite": "Lax",
    }
    response.set_signed_cookie(_PREFIX + table.slug, _value(table, role), **options)
    response.set_cookie(_LAST_USED, table.slug, **options)


def renew(request: HttpRequest, response: HttpResponse, table: Table, role: Role) -> None:
    """Once a day, and when the browser moves to another of its tables."""
    fresh = _cookie(request, table) == _value(table, role)
    if not (fresh and request.COOKIES.get(_LAST_USED) == table.slug):
        admit(response, table, role)


def _cookie(request: HttpRequest, table: Table) -> str:
    return request.get_signed_cookie(_PREFIX + table.slug, default="") or ""


def _claim(table: Table, role: Role) -> str:
    return f"{role}:{table.generation(role)}"


def _value(table: Table, role: Role) -> str:
    return f"{_claim(table, role)}:{timezone.now():%Y%m%d}"
