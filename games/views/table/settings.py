"""A table's settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.forms.table import DeleteTableForm, TableForm
from games.services import tables
from games.web import membership
from games.web.access import TableRequest, keepers_only, table_view
from games.web.pages import form_page, page_with_form, posted


@table_view
@page_with_form
def settings_page(request: TableRequest) -> HttpResponse:
    table = request.table
    form = TableForm(posted(request), initial={"name": table.name, "time_zone": table.time_zone})
    if form.is_valid():
        tables.update(table, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(table)
    others = [other for other in membership.tables(request) if other != table]
    return form_page(request, "table/settings.html", form, others=others)


@table_view
@keepers_only
@page_with_form
def delete(request: TableRequest) -> HttpResponse:
    table = request.table
    form = DeleteTableForm(posted(request), table)
    if not form.is_valid():
        return form_page(request, "table/delete.html", form, games=table.games.count())
    tables.delete(table)
    messages.success(request, _("{name} is deleted.").format(name=table))
    return redirect("first-page")
