"""Taking a table, or one game, out as a file."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.exporting.formats import FORMATS, export
from games.models import Game
from games.web.access import TableRequest, game_view, table_view
from games.web.heavy import always_heavy


@table_view
@require_safe
def export_page(request: TableRequest) -> HttpResponse:
    return render(request, "transfer/export.html")


@table_view
@require_safe
@always_heavy
def download(request: TableRequest, format_: str) -> HttpResponse:
    if format_ not in FORMATS:
        raise Http404
    # It has the bin and hidden bids, which a watcher is not shown.
    if format_ == "backup" and not request.is_keeper:
        raise PermissionDenied
    return _file(request, format_)


@game_view
@require_safe
def download_play(request: TableRequest, game: Game) -> HttpResponse:
    return _file(request, "bgstats", game)


def _file(request: TableRequest, format_: str, game: Game | None = None) -> HttpResponse:
    about = FORMATS[format_]
    day = timezone.localdate(game.started_at if game else None)
    name = f"{slugify(request.table.name) or 'scorekeeper'}-{day}-{about.suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(export(request.table, format_, game), about.content_type, headers=headers)
