"""A table's readings of the poker rules, for its judge and its next poker night."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.kinds.poker.forms import ReadingsForm
from games.rules.poker.night import Poker
from games.services import tables
from games.web.access import TableRequest, keepers_only, table_view
from games.web.pages import form_page, page_with_form, posted


@table_view
@keepers_only
@page_with_form
def table_readings(request: TableRequest) -> HttpResponse:
    table = request.table
    form = ReadingsForm(posted(request), table.settings.get(Poker.kind, {}))
    if not form.is_valid():
        return form_page(request, "judge/table_readings.html", form)
    tables.change_house_rules(table, form.current, form.rules())
    messages.success(request, _("Saved, for the judge and for the next poker night."))
    return redirect(table)
