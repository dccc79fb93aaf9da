"""Importing a file: sending it, its preview, and undoing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.forms.imports import SHEET_KINDS, NamesForm, UploadForm, options_in
from games.importing import limits
from games.importing.files import DateOrderNeeded, read
from games.importing.parsed import Unreadable
from games.importing.plan import Plan, names_in
from games.models import Import, Role, Table
from games.rules.errors import RuleError
from games.services import imports, tables
from games.services.limits import NEW_TABLES
from games.text import problems
from games.text.imports import sentence
from games.web import membership
from games.web.access import TableRequest, keepers_only, table_view
from games.web.pages import form_page, page_with_form, posted
from games.web.visitors import address_of

GAMES_SHOWN = 50
REMARKS_SHOWN = 100
IMPORTS_SHOWN = 20


@table_view
@keepers_only
@page_with_form
def upload(request: TableRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if _is_readable(form, request.table):
        return _to_preview(form, request.table)
    earlier = request.table.imports.filter(stored=True).order_by("-id")[:IMPORTS_SHOWN]
    return _upload_page(request, form, earlier=earlier)


@page_with_form
def upload_to_new_table(request: HttpRequest) -> HttpResponse:
    """Take a file from a group that brings its history before its first game."""
    form = UploadForm(posted(request), request.FILES or None)
    table = Table(name=_("Our table"))
    if form.is_bound:
        NEW_TABLES.check(address_of(request))
    if not _is_readable(form, table):
        return _upload_page(request, form, back="/")
    NEW_TABLES.use(address_of(request))
    table.save()
    response = _to_preview(form, table)
    membership.admit(request, response, table, Role.KEEPER)
    return response


def _upload_page(request: HttpRequest, form: UploadForm, **context: object) -> HttpResponse:
    sizes = {"max_bytes": limits.MAX_BYTES, "megabytes": limits.MAX_BYTES // limits.MEGABYTE}
    return form_page(request, "transfer/upload.html", form, **sizes, **context)


def _is_readable(form: UploadForm, table: Table) -> bool:
    """Whether the file can be read. It is tried here, so that pasted text can still be mended."""
    if not form.is_valid():
        return False
    try:
        read(form.content, options_in({}, table))
    except DateOrderNeeded:
        pass
    except Unreadable as error:
        form.add_error("file" if form.file_name else "text", sentence(error.remark))
    return not form.errors


def _to_preview(form: UploadForm, table: Table) -> HttpResponse:
    tables.adopt_time_zone(table, form.cleaned_data["time_zone"])
    record = imports.keep_for_preview(table, form.file_name, form.content)
    return redirect("preview", table.slug, record.pk)


@table_view
@keepers_only
@page_with_form
def preview(request: TableRequest, pk: int) -> HttpResponse:
    table = request.table
    record = table.imports.filter(pk=pk, stored=False).first()
    if not record:
        messages.info(request, _("That file has been imported, or its preview has expired."))
        return redirect("import", table.slug)
    context: dict[str, object] = {"kinds": SHEET_KINDS}
    try:
        parsed = read(bytes(record.content), options_in(request.GET, table))
        context["form"] = form = NamesForm(posted(request), names_in(parsed), table)
        plan = Plan(table, parsed, form.renames())
        if form.is_valid() and "store" in request.POST:
            return _store(request, plan, record)
    except DateOrderNeeded as question:
        return render(request, "transfer/date_order.html", context | {"date": question.date})
    except Unreadable as error:
        return _refused(request, context, sentence(error.remark))
    except RuleError as error:
        return _refused(request, context | {"form": None}, problems.reason(error))
    status = 422 if form.errors else 200
    return render(request, "transfer/preview.html", context | _summary(plan), status=status)


def _refused(request: TableRequest, context: dict[str, object], reason: str) -> HttpResponse:
    return render(request, "transfer/preview.html", context | {"error": reason}, status=422)


def _summary(plan: Plan) -> dict[str, object]:
    new, remarks = plan.new, plan.remarks()
    return {
        "count": len(new),
        "known": len(plan.games) - len(new),
        "games": new[:GAMES_SHOWN],
        "more_games": len(new[GAMES_SHOWN:]),
        "remarks": [sentence(remark) for remark in remarks[:REMARKS_SHOWN]],
        "more_remarks": len(remarks[REMARKS_SHOWN:]),
        "remark_count": len(remarks),
        "undated": sum(not game.parsed.dated for game in new),
        "kind_is_open": plan.parsed.kind_is_open,
    }


def _store(request: TableRequest, plan: Plan, record: Import) -> HttpResponse:
    count = plan.store(record).game_count
    text = ngettext("{count} game is imported.", "{count} games are imported.", count)
    messages.success(request, text.format(count=count))
    return redirect("history", request.table.slug)


@table_view
@require_POST
def undo(request: TableRequest, pk: int) -> HttpResponse:
    removed, binned = imports.undo(get_object_or_404(request.table.imports, pk=pk, stored=True))
    text = ngettext("{count} game is removed.", "{count} games are removed.", removed)
    messages.success(request, text.format(count=removed))
    if binned:
        text = ngettext(
            "{count} game was changed since, and is in the bin.",
            "{count} games were changed since, and are in the bin.",
            binned,
        )
        messages.info(request, text.format(count=binned))
    return redirect("import", request.table.slug)
